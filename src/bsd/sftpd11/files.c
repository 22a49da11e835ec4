/* Handles, and the bytes of files. */
#include <sftpd11/sftp.h>

#define	FXF_READ	01
#define	FXF_WRITE	02
#define	FXF_APPEND	04
#define	FXF_CREAT	010
#define	FXF_TRUNC	020
#define	FXF_EXCL	040

#define	DATA_HEAD	13	/* of a reply: its length, type and id, and the data's length */
#define	HANDLE_NAME	3	/* its place and its serial number; so a write's data is aligned */

/* OpenSSH has 64 reads or writes on their way, and after an interrupt it waits for them all. */
#define	ADVISED		8192L

static struct handle handles[HANDLES];

/* Read or write until all is done, or the call gives 0.  Gives 0 or an errno. */
int
transfer(call, fd, bytes, size, done)
	int (*call)(), fd;
	char *bytes;
	unsigned size;
	register unsigned *done;
{
	register int count;

	for (*done = 0; *done < size; *done += count) {
		count = MIN(size - *done, 16384);		/* the result must fit an int */
		if ((count = (*call)(fd, bytes + *done, count)) <= 0)
			return RESULT(count);
	}
	return 0;
}

struct handle *
handle_find(name, size)
	register char *name;
	unsigned size;
{
	register struct handle *handle;

	if (size != HANDLE_NAME || BYTE(name[0]) >= HANDLES)
		return NULL;
	handle = &handles[BYTE(name[0])];
	if (handle->serial == 0 || handle->serial != (BYTE(name[1]) << 8 | BYTE(name[2])))
		return NULL;
	return handle;
}

/* Open the request's path: with flags of -1, as a directory. */
static int
handle_open(flags)
	int flags;
{
	static int serial;
	register struct handle *handle;

	for (handle = handles; handle->serial; )
		if (++handle == &handles[HANDLES])
			return EMFILE;
	bzero((char *)handle, sizeof *handle);
	strcpy(handle->path, request.path[0]);
	if (flags == -1) {
		if ((handle->directory = opendir(handle->path)) == NULL)
			return errno;
		handle->fd = handle->directory->dd_fd;
	} else {
		if ((handle->fd = open(handle->path, flags, MODE_OR(0666))) < 0)
			return errno;
		handle->appends = flags & O_APPEND;
	}
	handle->serial = serial = serial % 32767 + 1;

	reply_start(FXP_HANDLE);
	put_int(HANDLE_NAME);
	put_byte((int)(handle - handles));
	put_byte(serial >> 8);
	put_byte(serial);
	return reply_send();
}

/* A device is not so much as opened, which may wait for a carrier or rewind a tape. */
int
do_open()
{
	struct stat status;
	register int asked = request.number & 077, flags = O_RDONLY;

	if (request.number != (u32)asked)
		return UNSUPPORTED;
	if (request.has & HAS_SIZE && request.length < 0)
		return EFBIG;
	if (stat(request.path[0], &status) == 0 && TYPE(status) != S_IFREG)
		return TYPE(status) == S_IFDIR ? EISDIR : NOT_REGULAR;
	if (asked & FXF_WRITE)
		flags = asked & FXF_READ ? O_RDWR : O_WRONLY;
	if (asked & FXF_APPEND)
		flags |= O_APPEND;
	if (asked & FXF_CREAT)
		flags |= O_CREAT;
	if (asked & FXF_TRUNC)
		flags |= O_TRUNC;
	if (asked & FXF_EXCL)
		flags |= O_EXCL;
	return handle_open(flags);
}

/* This system's opendir would open anything. */
int
do_opendir()
{
	struct stat status;

	if (stat(request.path[0], &status) < 0)
		return errno;
	return TYPE(status) == S_IFDIR ? handle_open(-1) : ENOTDIR;
}

int
do_close()
{
	register struct handle *handle = request.handle;

	handle->serial = 0;
	if (handle->directory)
		closedir(handle->directory);
	else if (close(handle->fd) < 0 && handle->failure == 0)
		return errno;
	return handle->failure;
}

/* The reply takes the place of the request. */
int
do_read()
{
	char *room = (char *)packet;
	unsigned size, done;
	int error;

	if (request.handle->directory)
		return EISDIR;
	if (request.offset < 0)
		return AT_END;
	size = PACKET + 4 - DATA_HEAD;
	if (request.number < (u32)size)
		size = request.number;
	if (lseek(request.handle->fd, request.offset, L_SET) < 0)
		return errno;
	if ((error = transfer(read, request.handle->fd, room + DATA_HEAD, size, &done)) != 0)
		return error;
	if (done == 0 && size != 0)
		return AT_END;
	reply_start_in(room, DATA_HEAD + done, FXP_DATA);
	put_int(done);
	put_room(done);
	return reply_send();
}

static int
store(handle)
	register struct handle *handle;
{
	long offset = handle->appends ? lseek(handle->fd, 0L, L_XTND) : request.offset;
	unsigned done;
	int error;

	if (offset < 0 || offset > LARGEST - (long)request.size[0])
		return EFBIG;			/* the kernel's own check overflows */
	if (lseek(handle->fd, offset, L_SET) < 0)
		return errno;
	error = transfer(write, handle->fd, request.data[0], request.size[0], &done);
	return error == 0 && done != request.size[0] ? EIO : error;
}

/*
 * After one write fails so do the rest, and the close.  So the file has no gap, and "reput" can
 * finish it.  Besides, the kernel sleeps for five seconds at each write to a full disk.
 */
int
do_write()
{
	register struct handle *handle = request.handle;

	if (handle->directory)
		return EISDIR;
	if (handle->failure == 0)
		handle->failure = store(handle);
	return handle->failure;
}

/* The kernel's fsync leaves out the indirect blocks of a small file. */
int
do_fsync()
{
	register struct handle *handle = request.handle;

	sync();
	if (handle->failure == 0)
		handle->failure = RESULT(fsync(handle->fd));
	return handle->failure;
}

int
do_limits()
{
	reply_start(FXP_EXTENDED_REPLY);
	put_wide(PACKET);
	put_wide(ADVISED);
	put_wide(ADVISED);
	put_wide((long)HANDLES);
	return reply_send();
}
