/ The common error numbers, as a list for err_explain.

.globl	unix_errors

.comm	unix_line_errors,4	/ an empty list, unless line.s is linked

.data
unix_errors:
	1;		err_not_permitted
	ENOENT;		err_no_such_file
	5;		err_io
	6;		err_no_device
	9.;		err_not_open
	12.;		err_no_memory
	EACCES;		err_no_permission
	16.;		err_device_busy
	EEXIST;		err_exists
	19.;		err_device_cannot
	20.;		err_not_directory
	21.;		err_is_directory
	22.;		err_bad_argument
	23.;		err_too_many_open
	24.;		err_too_many_open
	26.;		err_text_busy
	EFBIG;		err_too_large
	28.;		err_no_space
	30.;		err_read_only
	32.;		err_broken_pipe
	ELOOP;		err_too_many_links
	ENAMETOOLONG;	err_name_too_long
	0;		unix_line_errors
