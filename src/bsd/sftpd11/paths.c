/* Paths.  One that is written has MAXPATHLEN bytes of room.  Each routine gives 0, or why not. */
#include <sftpd11/sftp.h>

/* The kernel refuses these too, but says less, and not in a symbolic link. */
int
path_check(path)
	register char *path;
{
	register int size = 0;

	if (strlen(path) >= MAXPATHLEN)
		return LONG_PATH;
	for (; *path; path++) {
		if (*path & 0200)
			return EIGHTH_BIT;
		size = *path == '/' ? 0 : size + 1;
		if (size > MAXNAMLEN)
			return LONG_NAME;
	}
	return 0;
}

/* Add a name, after a slash if one is needed. */
int
path_join(path, name)
	char *path, *name;
{
	register unsigned size = strlen(path);
	register int slash = size != 0 && path[size - 1] != '/';

	if (size + slash + strlen(name) >= MAXPATHLEN)
		return LONG_PATH;
	path[size] = '/';
	strcpy(path + size + slash, name);
	return 0;
}

int
path_of_link(target, link)
	char *target, *link;
{
	register int size = readlink(link, target, MAXPATHLEN);

	if (size < 0)
		return errno;
	if (size == MAXPATHLEN)
		return LONG_PATH;
	target[size] = 0;
	return 0;
}

/* Where we are.  getwd must read each directory above, so $HOME is tried first. */
static int
path_here(path)
	char *path;
{
	struct stat here, there;
	char *home = getenv("HOME");

	if (home && *home == '/' && stat(".", &here) == 0 && stat(home, &there) == 0 &&
	    here.st_dev == there.st_dev && here.st_ino == there.st_ino) {
		*path = 0;
		return path_join(path, home);
	}
	return getwd(path) && *path == '/' ? 0 : EACCES;
}

/* From the root, with no link, "." or "..".  The last name need not exist, for "scp -r". */
int
path_resolve(whole, path)
	register char *whole;
	char *path;
{
	char left[MAXPATHLEN], target[MAXPATHLEN], *rest = left, *name;
	struct stat status;
	int error, links = 0;

	left[0] = 0;
	if (*path != '/' && (error = path_here(left)) != 0)
		return error;
	if ((error = path_join(left, path)) != 0)
		return error;
	strcpy(whole, "/");
	while ((name = strsep(&rest, "/")) != NULL) {
		while (rest && *rest == '/')
			rest++;
		if (*name == 0 || strcmp(name, ".") == 0)
			continue;
		if (strcmp(name, "..") != 0) {
			if ((error = path_join(whole, name)) != 0)
				return error;
			if (lstat(whole, &status) < 0)
				return errno == ENOENT && !(rest && *rest) ? 0 : errno;
			if (TYPE(status) != S_IFLNK) {
				if (rest && TYPE(status) != S_IFDIR)
					return ENOTDIR;
				continue;
			}
			if (++links > MAXSYMLINKS)
				return ELOOP;
			if ((error = path_of_link(target, whole)) != 0 ||
			    (rest && (error = path_join(target, rest)) != 0))
				return error;
			rest = strcpy(left, target);
			if (*rest == '/')
				whole[1] = 0;
		}
		name = rindex(whole, '/');		/* back over the link, or for ".." */
		name[name == whole] = 0;
	}
	return 0;
}
