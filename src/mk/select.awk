# Reads the table in "programs", and prints a line for each program and build that is wanted:
#	BUILD NAME KIND MEMORY WORD...
# "want" has names, kinds and systems, with commas between;
# "only" has builds, each after a comma.

/^#/ || NF == 0	{ next }
$1 == "builds"	{ for (i = 2; i <= NF; i++) all = all "," $i; next }
/^[ 	]/	{ row[rows] = row[rows] " " $0; next }
		{ row[++rows] = $0 }

END {
	wants = split(want, wanted, ",")
	some = only ","				# index spoils a first argument that it must join
	for (r = rows; r > 0; r--) {		# backwards, since C needs the library
		split(row[r], cell)
		if (cell[3] == "all")
			cell[3] = substr(all, 2)
		places = split(cell[4], place, ",")
		builds = split(cell[3], build, ",")
		for (b = 1; b <= builds; b++) {
			take = 0
			if (cell[2] == "library" && with_c == 1)
				take = 1
			for (w = 1; w <= wants; w++) {
				if (wanted[w] == cell[1] || wanted[w] == cell[2])
					take = 1
				for (p = 1; p <= places; p++) {
					parts = split(place[p], part, ":")
					if (part[1] != wanted[w])
						continue
					if (parts == 1)
						take = 1
					for (i = 2; i <= parts; i++)
						if (part[i] == build[b])
							take = 1
				}
			}
			if (only != "," && index(some, "," build[b] ",") == 0)
				take = 0
			if (take == 1) {
				taken[r] = taken[r] " " build[b]
				if (row[r] ~ /[ 	]bsd\//)
					with_c = 1
			}
		}
	}
	for (r = 1; r <= rows; r++) {
		cells = split(row[r], cell)
		words = cell[1] " " cell[2] " " cell[6]
		for (i = 7; i <= cells; i++)
			words = words " " cell[i]
		builds = split(taken[r], build)
		for (b = 1; b <= builds; b++)
			print build[b], words
	}
}
