/*
 * Calls that take a path.  Nothing is stored, so a file's kind is told by its last name: one that
 * begins with "no" is absent, "ln" is a link to the blob "target", and "tty" or "pty" a device.
 * Otherwise a blob is a plain file, and so is any path with no slash, unless it begins with d.
 */
#include "system.h"
#include <sftpd11/system.h>

static int look(char *path, struct stat *status, int follows)
{
	char *name = rindex(path, '/') ? rindex(path, '/') + 1 : path;
	int size = 0, kind = S_IFDIR, is_blob = blob(path, &size) != NULL;

	errno = strlen(path) >= MAXPATHLEN ? ENAMETOOLONG : ENOENT;
	if (errno != ENOENT || strncmp(name, "no", 2) == 0)
		return -1;
	if (strncmp(name, "ln", 2) == 0 && !follows)
		kind = S_IFLNK;
	else if (*name && strncmp(name + 1, "ty", 2) == 0 && !is_blob)
		kind = S_IFCHR;
	else if (is_blob || (name == path && *name != 'd' && *name != '.'))
		kind = S_IFREG;
	*status = (struct stat){.st_mode = kind | 0700, .st_nlink = 1, .st_size = size};
	if (FAULT_HERE() || strcmp(name, "odd") == 0)
		*status = (struct stat){.st_mode = kind | 07777, .st_nlink = 32767, .st_uid = 65534,
		    .st_gid = 10, .st_ino = 9, .st_size = 0x7fffffff, .st_mtime = -1};
	return 0;
}

int stat(char *path, struct stat *status)
{
	return look(path, status, 1);
}

int lstat(char *path, struct stat *status)
{
	return look(path, status, 0);
}

static int exists(char *path)
{
	MAY_FAIL(-1);
	return stat(path, &(struct stat){0});
}

#define ON_A_PATH(name)	int name(char *path) { return exists(path); }
ON_A_PATH(access)
ON_A_PATH(chdir)
ON_A_PATH(chmod)
ON_A_PATH(chown)
ON_A_PATH(link)
ON_A_PATH(mkdir)
ON_A_PATH(rename)
ON_A_PATH(rmdir)
ON_A_PATH(symlink)
ON_A_PATH(unlink)
ON_A_PATH(utimes)

int truncate(char *path, long size UNUSED)
{
	return exists(path);
}

int statfs(char *path, struct statfs *volume)
{
	__builtin_memset(volume, FAULT_HERE(), sizeof *volume);
	return exists(path);
}

int readlink(char *path, char *bytes, int room)
{
	int size;
	char *target = blob("target", &size);

	if (exists(path) < 0 || target == NULL)
		return -1;
	move(bytes, target, size = MIN(size, room));
	return size;
}

char *getwd(char *path)
{
	MAY_FAIL(NULL);
	return strcpy(path, "/");
}

/* Every directory has the lines of the blob "entries". */
static DIR directories[NOFILE];

DIR *opendir(char *path)
{
	int fd = exists(path) < 0 ? -1 : open("entries", O_RDONLY);

	return fd < 0 ? NULL : (directories[fd].dd_fd = fd, &directories[fd]);
}

struct direct *readdir(DIR *directory)
{
	static struct direct entry;
	char c;

	bzero(&entry, sizeof entry);
	while (entry.d_namlen < MAXNAMLEN && read(directory->dd_fd, &c, 1) == 1 && c != '\n')
		entry.d_name[entry.d_namlen++] = c;
	errno = FAULT_HERE();
	return entry.d_namlen && errno == 0 ? &entry : NULL;
}

void closedir(DIR *directory)
{
	close(directory->dd_fd);
}

void sync(void)
{
}
