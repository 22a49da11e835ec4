# Finishes the script of plan.awk: puts in place of DIR/* each source that it stands for.
# It reads obj/folders, which lists those, and then the script.

FILENAME == "obj/folders"	{ sources[$1] = sources[$1] " " $2; next }
$1 == "sh"			{ program = substr($3, index($3, "/") + 1) }
$1 !~ /\*\.o$/			{ print; next }

{
	at = index($1, "/")
	folder = substr($1, at + 1, length($1) - at - 2)
	count = split(sources[folder], source)
	if (count == 0)
		print "error: " program ": " folder " is not defined, or is defined by itself"
	for (i = 1; i <= count; i++)
		print "\t" substr($1, 1, at) source[i] ".o \\"
}
