/ The common error numbers, as a list for "explain".

.globl	unix_errors

.data
unix_errors:
	1;		not_permitted
	ENOENT;		no_such_file
	5;		io_error
	6;		no_device
	9.;		not_open
	12.;		no_memory
	EACCES;		no_permission
	16.;		device_busy
	EEXIST;		already_exists
	19.;		device_cannot
	20.;		not_directory
	21.;		is_directory
	22.;		bad_argument
	23.;		too_many_open
	24.;		too_many_open
	26.;		text_busy
	EFBIG;		too_large
	28.;		no_space
	30.;		read_only
	32.;		broken_pipe
	ELOOP;		too_many_links
	ENAMETOOLONG;	name_too_long
	0;		0
