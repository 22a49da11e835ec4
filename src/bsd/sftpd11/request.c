/* The requests, and their fields.  One is read whole, and checked, before anything is done. */
#include <sftpd11/sftp.h>

#define	FXP_OPEN	3
#define	FXP_EXTENDED	200

struct request request;

/* Fields: Path, Handle, Number, Offset, Data, Attributes. */
struct form {
	char	*fields;
	int	(*serve)();
	char	*name, *version;	/* of an extension */
};

/* By their types, from FXP_OPEN on. */
static struct form standard[] = {
	{ "pna", do_open },	{ "h", do_close },	{ "hon", do_read },
	{ "hod", do_write },	{ "p", do_lstat },	{ "h", do_fstat },
	{ "pa", do_setstat },	{ "ha", do_fsetstat },	{ "p", do_opendir },
	{ "h", do_readdir },	{ "p", do_remove },	{ "pa", do_mkdir },
	{ "p", do_rmdir },	{ "p", do_realpath },	{ "p", do_stat },
	{ "pp", do_rename },	{ "p", do_readlink },	{ "pp", do_symlink }
};

static struct form extensions[] = {
	{ "pp",	do_posix_rename,	"posix-rename@openssh.com",		"1" },
	{ "p",	do_statvfs,		"statvfs@openssh.com",			"2" },
	{ "pp",	do_hardlink,		"hardlink@openssh.com",			"1" },
	{ "h",	do_fsync,		"fsync@openssh.com",			"1" },
	{ "",	do_limits,		"limits@openssh.com",			"1" },
	{ "p",	do_expand_path,		"expand-path@openssh.com",		"1" },
	{ "dd",	do_users_groups,	"users-groups-by-id@openssh.com",	"1" },
	{ NULL }
};

void
request_extensions()
{
	register struct form *form;

	for (form = extensions; form->name; form++) {
		put_text(form->name);
		put_text(form->version);
	}
}

static int
serve(form)
	struct form *form;
{
	register char *field;
	char *name;
	unsigned size;
	int paths = 0, strings = 0, refusal = 0;

	for (field = form->fields; *field; field++)
		switch (*field) {
		case 'p':
			request.path[paths++] = name = get_text();
			if (refusal == 0)
				refusal = path_check(name);
			break;
		case 'h':
			name = get_string(&size);
			if ((request.handle = handle_find(name, size)) == NULL)
				refusal = BAD_HANDLE;
			break;
		case 'n':
			request.number = get_long();
			break;
		case 'o':
			request.offset = get_wide();
			break;
		case 'd':
			request.data[strings] = get_string(&request.size[strings]);
			strings++;
			break;
		case 'a':
			get_attributes();
		}
	get_end();
	return refusal ? refusal : (*form->serve)();
}

int
request_serve(type)
	int type;
{
	register struct form *form;
	char *name;

	if (type >= FXP_OPEN && type - FXP_OPEN < (int)(sizeof standard / sizeof *standard))
		return serve(&standard[type - FXP_OPEN]);
	if (type == FXP_EXTENDED)
		for (name = get_text(), form = extensions; form->name; form++)
			if (strcmp(name, form->name) == 0)
				return serve(form);
	return UNSUPPORTED;
}
