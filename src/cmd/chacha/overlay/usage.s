/ What -h prints.  It is in the text segment, so as to lie in the overlay.

.globl	cmd_usage

cmd_usage = .			/ a global label here would be vetted as code
<usage: chacha -k key [-a1] [-o out] [file]  seal: encrypt and authenticate\n>
<       chacha -d -k key [-o out] [file]     open a sealed file\n>
<       chacha [-d] -p [-w count] ...        either, under a passphrase\n>
<       chacha -k key -n nonce [-c counter] [-r 8|12|20] [-x] ...  raw cipher\n>
<       chacha -g keyfile  make a key\n>
<       chacha -s          stir standard input into the seed\n>
<       chacha -t          run the known-answer tests\n>
<key is a file, or 64 hex digits.  -a writes armor, -x hex; -v shows progress.\n>
<-1 seals in one pass: faster, but it needs the seed.\n>
<-w sets the iterations, or with -d allows so many.  -V prints the version.\n\0>
.even
