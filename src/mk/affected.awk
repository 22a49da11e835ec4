# Prints the files that are named in obj/changed, and all that include them at any depth.
# Each line of obj/includes is a file, and one that it includes.

FILENAME == "obj/changed"	{ changed[$1] = 1; print $1; next }
				{ user[++edges] = $1; used[edges] = $2 }

END {
	for (more = 1; more == 1; ) {
		more = 0
		for (e = 1; e <= edges; e++)
			if (changed[used[e]] == 1 && changed[user[e]] != 1) {
				changed[user[e]] = more = 1
				print user[e]
			}
	}
}
