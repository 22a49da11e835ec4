# Run once under 2.11BSD, beside the other files of this folder, to finish the disk.

cp COPYRIGHT /COPYRIGHT

# At each multi-user boot, rc.local rewrites the first line.
(sysctl -n kern.version | head -1; cat motd) >/etc/motd
cat profile >>/.profile

rm -f /hostid.core /ntp.core
