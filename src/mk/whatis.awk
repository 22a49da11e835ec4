# Reads pages, and then the database.  Writes each page's entry, and the entries of all others.
# Ours end in the kit's name, so that "apropos chacha" finds every one.

FILENAME !~ /\.[1-8]$/ {
	if (ours[substr($0, 1, index($0, ") - "))] != 1)
		print
	next
}

/^\.S[HS]/ {
	if (text != "") {
		dash = index(text, " \\- ")
		names = substr(text, 2, dash - 1) "(" section ")"
		ours[names] = 1
		entry = names " - " substr(text, dash + 4) " [chacha11]"
		n = split(entry, parts, "\\")		# \- is a hyphen
		for (i = 1; i <= n; i++)
			printf "%s", parts[i]
		printf "\n"
	}
	text = ""
	naming = 0
	if ($2 == "NAME")
		naming = 1
	section = substr(FILENAME, length(FILENAME), 1)
	next
}

naming == 1 && /^[^.]/ { text = text " " $0 }
