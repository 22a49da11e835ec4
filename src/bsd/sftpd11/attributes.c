/* The attributes of files, and of file systems. */
#include <sftpd11/sftp.h>

#define	HAS_EXTENDED	((u32)1 << 31)
#define	LAST_ID		65534L		/* to chown, the next means no change */

/* A number of 64 bits, or -1 if it is past LARGEST. */
long
get_wide()
{
	u32 high, low;

	high = get_long();
	low = get_long();
	return high != 0 || low > (u32)LARGEST ? -1L : (long)low;
}

void
put_wide(value)
	long value;
{
	put_int(0);
	put_long((u32)value);
}

void
get_attributes()
{
	u32 flags = get_long(), count;
	unsigned size;

	request.has = flags & 017;
	if ((flags & ~HAS_EXTENDED) != (u32)request.has)
		wire_fault("a message has attributes of an unknown kind");
	if (request.has & HAS_SIZE)
		request.length = get_wide();
	if (request.has & HAS_OWNER) {
		request.uid = get_long();
		request.gid = get_long();
	}
	if (request.has & HAS_MODE)
		request.mode = get_long() & 07777;
	if (request.has & HAS_TIMES) {
		request.atime = get_long();
		request.mtime = get_long();
	}
	if (flags != (u32)request.has)
		for (count = get_long(); count != 0; count--) {
			get_string(&size);
			get_string(&size);
		}
}

void
put_attributes(status)
	register struct stat *status;
{
	put_int(HAS_SIZE | HAS_OWNER | HAS_MODE | HAS_TIMES);
	put_wide(status->st_size);
	put_int(status->st_uid);
	put_int(status->st_gid);
	put_int(status->st_mode);
	put_long((u32)status->st_atime);
	put_long((u32)status->st_mtime);
}

static struct stat found;

static int
reply_found(result)
	int result;
{
	if (result < 0)
		return errno;
	reply_start(FXP_ATTRS);
	put_attributes(&found);
	return reply_send();
}

int
do_stat()
{
	return reply_found(stat(request.path[0], &found));
}

int
do_lstat()
{
	return reply_found(lstat(request.path[0], &found));
}

int
do_fstat()
{
	return reply_found(fstat(request.handle->fd, &found));
}

/* Of the file that was found.  The kernel would take a device's number for a block's. */
static int
set_size(path, fd)
	char *path;
	int fd;
{
	if (!(request.has & HAS_SIZE))
		return 0;
	if (TYPE(found) != S_IFREG)
		return NOT_REGULAR;
	if (request.length < 0)
		return EFBIG;
	return RESULT(fd < 0 ? truncate(path, request.length) : ftruncate(fd, request.length));
}

static int
in_range()
{
	if (request.has & HAS_OWNER && (request.uid > (u32)LAST_ID || request.gid > (u32)LAST_ID))
		return 0;
	return !(request.has & HAS_TIMES) || (request.atime | request.mtime) <= (u32)LARGEST;
}

/* Times can be set only by name, so that must still be the file's. */
static int
set_rest(path, fd)
	char *path;
	int fd;
{
	struct timeval times[2];
	struct stat named;
	int uid = request.uid, gid = request.gid;

	if (request.has & HAS_OWNER && (fd < 0 ? chown(path, uid, gid) : fchown(fd, uid, gid)) < 0)
		return errno;
	if (request.has & HAS_MODE &&
	    (fd < 0 ? chmod(path, request.mode) : fchmod(fd, request.mode)) < 0)
		return errno;
	if (!(request.has & HAS_TIMES))
		return 0;
	if (stat(path, &named) < 0 || named.st_dev != found.st_dev || named.st_ino != found.st_ino)
		return MOVED;
	times[0].tv_sec = request.atime;
	times[1].tv_sec = request.mtime;
	times[0].tv_usec = times[1].tv_usec = 0;
	return RESULT(utimes(path, times));
}

int
do_setstat()
{
	char whole[MAXPATHLEN], *path = request.path[0];
	int error;

	if (!in_range())
		return OUT_OF_RANGE;
	if (lstat(path, &found) == 0 && TYPE(found) == S_IFLNK) {
		/* This system's chown does not follow a link. */
		if ((error = path_resolve(whole, path)) != 0)
			return error;
		path = whole;
	}
	if (stat(path, &found) < 0)
		return errno;
	return (error = set_size(path, -1)) != 0 ? error : set_rest(path, -1);
}

/*
 * scp writes over the old file, and then sets the size.  It takes no notice if that fails, so the
 * close must.  And after a failed write it would fill the file out with zeros.
 */
int
do_fsetstat()
{
	register struct handle *handle = request.handle;

	if (handle->failure == 0)
		handle->failure =
		    fstat(handle->fd, &found) < 0 ? errno : set_size(handle->path, handle->fd);
	if (handle->failure)
		return handle->failure;
	return in_range() ? set_rest(handle->path, handle->fd) : OUT_OF_RANGE;
}

int
do_statvfs()
{
	struct statfs volume;

	if (stat(request.path[0], &found) < 0 || statfs(request.path[0], &volume) < 0)
		return errno;
	reply_start(FXP_EXTENDED_REPLY);
	put_wide((long)volume.f_iosize);
	put_wide((long)volume.f_bsize);
	put_wide(volume.f_blocks);
	put_wide(volume.f_bfree);
	put_wide(volume.f_bavail);
	put_wide((long)volume.f_files);
	put_wide((long)volume.f_ffree);
	put_wide((long)volume.f_ffree);
	put_wide((long)found.st_dev);
	put_wide((volume.f_flags & MNT_RDONLY ? 1L : 0L) | (volume.f_flags & MNT_NOSUID ? 2L : 0L));
	put_wide((long)MAXNAMLEN);
	return reply_send();
}
