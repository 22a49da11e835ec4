# For 2.11BSD's own make.  From the kit:  tar xf chacha11-src.tar; cd chacha11; make install
#
#	make		the programs of the table in "programs", as bin/BUILD/NAME
#	make hardware	likewise, those for the simulated hardware
#	make install	the commands, once they give known answers, the library and the manual
#	make uninstall	what that installed
#	make clean
#
# ONLY="word ..." builds just the programs of those names, kinds or systems, and
# BUILDS="eis" just that build.  CORE=NAME selects prim/chacha/core_NAME.  DESTDIR is put
# before every installed path.
#
# This make has no patterns, and too little memory for a rule for each object.  So
# mk/build.sh works out what is to be done.

CORE =		fast
BUILDS =
ONLY =		command form library internal monitor tape test example

DESTDIR =
BINDIR =	$(DESTDIR)/usr/local
LIBDIR =	$(DESTDIR)/usr/local/lib
MANDIR =	$(DESTDIR)/usr/local/man
INCDIR =	$(DESTDIR)/usr/include

all:
	@sh mk/build.sh $(CORE) "$(ONLY)" "$(BUILDS)"
	@sh mk/limits.sh

# The folder of this name is never up to date.
hardware: always
	@sh mk/build.sh $(CORE) hardware "$(BUILDS)"
	@sh mk/limits.sh
always:

install:
	@sh mk/build.sh $(CORE) 211bsd ""
	@sh mk/check.sh
	@sh mk/install.sh $(BINDIR) $(LIBDIR) $(MANDIR) $(INCDIR) "$(DESTDIR)"
	@sh mk/advice.sh $(BINDIR) $(LIBDIR) $(MANDIR) "$(DESTDIR)"

uninstall:
	@sh $(LIBDIR)/chacha/uninstall

clean:
	rm -rf bin obj
