/* Requests that make, change, remove or look up a name. */
#include <sftpd11/sftp.h>

/* The kernel lets root link and unlink a directory, which damages the file system. */
static int
is_directory(look, path)
	int (*look)();
	char *path;
{
	struct stat status;

	return (*look)(path, &status) == 0 && TYPE(status) == S_IFDIR;
}

/* Nor does it take a final slash on a directory that is to come or go. */
static char *
trimmed(path)
	register char *path;
{
	register unsigned size = strlen(path);

	while (size > 1 && path[--size] == '/')
		path[size] = 0;
	return path;
}

int
do_remove()
{
	return is_directory(lstat, request.path[0]) ? EISDIR : RESULT(unlink(request.path[0]));
}

int
do_mkdir()
{
	return RESULT(mkdir(trimmed(request.path[0]), MODE_OR(0777)));
}

int
do_rmdir()
{
	return RESULT(rmdir(trimmed(request.path[0])));
}

int
do_posix_rename()
{
	return RESULT(rename(request.path[0], request.path[1]));
}

/* This one replaces nothing. */
int
do_rename()
{
	struct stat status;

	return lstat(request.path[1], &status) == 0 ? EEXIST : do_posix_rename();
}

int
do_hardlink()
{
	if (is_directory(stat, request.path[0]))
		return EISDIR;
	return RESULT(link(request.path[0], request.path[1]));
}

/* The target is first, as OpenSSH has it. */
int
do_symlink()
{
	return RESULT(symlink(request.path[0], request.path[1]));
}

static char answer[MAXPATHLEN];

static int
reply_answer(error)
	int error;
{
	if (error)
		return error;
	reply_start(FXP_NAME);
	put_int(1);
	put_text(answer);
	put_text(answer);
	put_int(0);
	return reply_send();
}

int
do_readlink()
{
	return reply_answer(path_of_link(answer, request.path[0]));
}

int
do_realpath()
{
	return reply_answer(path_resolve(answer, request.path[0]));
}

/* ~ is where we are, and ~name is from the password file. */
int
do_expand_path()
{
	char path[MAXPATHLEN], *rest = request.path[0], *name, *home;
	int error;

	if (*rest++ != '~')
		return do_realpath();
	name = strsep(&rest, "/");
	if ((home = *name ? user_home(name) : ".") == NULL)
		return ENOENT;
	path[0] = 0;
	if ((error = path_join(path, home)) != 0 || (rest && (error = path_join(path, rest)) != 0))
		return error;
	return reply_answer(path_resolve(answer, path));
}
