# Read after link/NAME.mk, to tell rules.sh what that file says.  sh expands any *.

.SUFFIXES: .none

describe:
	@echo program $(NAME) $(BUILDS); echo $(OBJS) >obj/words
