# Run once under 2.11BSD, beside the other files of this folder, to finish the disk.

cp COPYRIGHT /COPYRIGHT

# At each multi-user boot, rc.local rewrites the first line.
(sysctl -n kern.version | head -1; cat motd) >/etc/motd
cat profile >>/.profile

# Under a kernel with a network, these would let root in with no password.
awk '$1 ~ /^(telnet|shell|login)$/ { printf "#" } { print }' /etc/inetd.conf >inetd.conf
cp inetd.conf /etc/inetd.conf

rm -f /hostid.core /ntp.core
