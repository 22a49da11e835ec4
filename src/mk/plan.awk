# Writes a script that links each program that is missing, with an object to a line.
# It reads "groups", obj/programs (those that are there), and then the lines of select.awk.
# It leaves DIR/* to folders.awk, since this awk has too little memory for both.

/^#/ || NF == 0	{ next }

FILENAME == "groups" {
	first = 1
	if ($0 !~ /^[ 	]/) {
		name = $1
		first = 3
		if (index(name, ":") > 0)
			by_build = by_build " " name " "
	}
	for (i = first; i <= NF; i++)
		group[name] = group[name] " " $i
	next
}

FILENAME == "obj/programs"	{ there = there " " $1 " "; next }

{
	build = $1
	file = build "/" $2
	if ($3 == "library")
		file = file ".a"
	if (index(there, " bin/" file " ") > 0)
		next
	print "sh mk/link.sh", file, "\\"

	choices = 1				# of NAME=word, where the last counts
	chosen[1] = "CORE"
	choice[1] = core
	top = 0					# of a stack of words yet to be expanded
	for (i = NF; i > 4; i--)
		if ((at = index($i, "=")) > 0) {
			chosen[++choices] = substr($i, 1, at - 1)
			choice[choices] = substr($i, at + 1)
		} else
			stack[++top] = $i
	stack[++top] = "=$PLATFORM"

	for (steps = 0; top > 0; steps++) {
		word = stack[top--]
		if ((at = index(word, "$")) > 0) {
			name = substr(word, at + 1)
			value = group[name]
			if (index(by_build, " " build ":" name " ") > 0)	# a look would make an entry
				value = group[build ":" name]
			for (i = 1; i <= choices; i++)
				if (chosen[i] == name)
					value = choice[i]
		} else {
			if (word ~ /^=/)
				platform = substr(word, 2)
			else if (word ~ /^(prim|test|bsd)\//)
				print "\t" build "/" word ".o \\"
			else
				print "\t" platform "/" word ".o \\"
			continue
		}
		if (value == "" || steps > 1000) {
			print "error: " $2 ": " word " is not defined, or is defined by itself"
			exit
		}
		for (i = split(value, part); i > 0; i--)
			stack[++top] = substr(word, 1, at - 1) part[i]
	}
	print ""
}
