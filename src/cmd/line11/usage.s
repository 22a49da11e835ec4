/ The usage.  Once the flags have been read, name.s has its room for a path, of PATH_SIZE+2 bytes.

.globl	cmd_usage, file_path

.data
file_path:
cmd_usage:
<usage: line11 -k key [-l line] [-afx] [-d dir]  answer a call\n>
<       line11 -k key -l line -t                 call, and talk\n>
<       line11 -k key [-l line] -p file ...      call, and put files\n>
<       line11 -k key [-l line] -g file ...      call, and get files\n>
<       line11 -k key [-l line] -c command       call, and run a command there\n>
<-a stays for all calls, -f serves files and directories, in dir, and -x runs\n>
<commands.  With no -l, the line is standard input and output.  -s sets its\n>
<speed, and -w the seconds to wait for an answer.  -V prints the version.\n\0>
.even
