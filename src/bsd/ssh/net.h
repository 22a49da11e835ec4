/* 2.11BSD's sockets.  In a kernel with no network, socket fails, and the others raise SIGSYS. */
#define	AF_UNIX		1
#define	AF_INET		2
#define	SOCK_STREAM	1
#define	SOCK_DGRAM	2
#define	SOL_SOCKET	0177777
#define	SO_KEEPALIVE	010
#define	IPPROTO_TCP	6
#define	TCP_NODELAY	1

struct sockaddr_in {
	short	sin_family;
	char	sin_port[2], sin_addr[4];	/* high byte first */
	char	sin_zero[8];
};

struct hostent {
	char	*h_name, **h_aliases;
	int	h_addrtype, h_length;
	char	**h_addr_list;
};

int	connect(), getpeername(), setsockopt(), shutdown(), socket();
struct hostent *gethostbyname();
