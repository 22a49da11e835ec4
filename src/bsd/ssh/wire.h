/*
 * SSH's fields (RFC 4251).  One message is read at a time, and one is written.
 * Nothing else touches a length that came from the other end.
 */

/* The program's own.  It is called in place of going past either end, and does not return. */
void	wire_fault P((char *cause));

extern unsigned get_left;		/* bytes of the message that have yet to be read */

void	get_from P((char *message, unsigned size));
char	*get_bytes P((unsigned size));
int	get_byte P((void));
u32	get_long P((void));
char	*get_string P((unsigned *size));
char	*get_text P((void));
void	get_end P((void));

extern char *put_at;			/* where the next byte goes */

void	put_into P((char *room, unsigned size));
char	*put_room P((unsigned size));
void	put_bytes P((char *bytes, unsigned size));
void	put_byte P((int value));
void	put_int P((unsigned value));
void	put_long P((u32 value));
void	put_string P((char *bytes, unsigned size));
void	put_text P((char *text));

u32	long_load P((char *bytes));
void	long_store P((char *bytes, u32 value));
