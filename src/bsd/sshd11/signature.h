/* Checking a user's signature.  "room" is 16,384 bytes to work in, at an even address. */

/* 0 if it is good. */
int	signature_check P((char *signature, char *key, char *message, unsigned size, char *room));

/* 0 if signature_remember has work to do for this key. */
int	signature_is_known P((char *key));

/* Store the table that makes the key's later checks fast.  It takes many seconds. */
void	signature_remember P((char *key, char *room));
