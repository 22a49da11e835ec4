dnl For a source that differs between platforms.  PLATFORM is one of:
dnl	files		Unix, or a stand-alone disk
dnl	tape32, tape16	a paper tape for so many KB, which has devices and no files
dnl What follows a line IF(platform ...) is for those alone, up to the next IF or ENDIF.
dnl as(1)'s own .if will not do: it makes a name external even where it skips that.
changecom(`/')dnl
define(`IF', `ifelse(index(`$1', PLATFORM), -1, `divert(-1)', `divert(0)')dnl')dnl
define(`ENDIF', `divert(0)dnl')dnl
