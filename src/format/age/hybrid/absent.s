/ Stands in for the rest of this folder, in a form that has no room for ML-KEM.

.globl	hybridkey_start, hybridkey_admit, hybridkey_add, hybridkey_stray, hybridkey_unmixed
.globl	hybridkey_public, hybridkey_write, hybridkey_hint
.globl	hybrid_read_share, hybrid_wrap, hybrid_unwrap

/ hybridkey_admit, hybridkey_add: refuse a hybrid key.
/ in:    nothing
/ out:   does not return
/ keeps: nothing
hybridkey_admit:
hybridkey_add:
	jsr	r5,keyfile_bad
where:	<post-quantum keys need 2.11BSD's age11\0>; .even

/ hybrid_read_share: leave the stanza to be skipped.  The next three have nothing to do, and
/ the rest are never called, since the list holds no hybrid key.
/ in:    nothing
/ out:   carry set
/ keeps: r0-r5
hybrid_read_share:
hybridkey_start:
hybridkey_stray:
hybridkey_unmixed:
hybridkey_public:
hybridkey_write:
hybrid_wrap:
hybrid_unwrap:
	sec
	rts	pc

.data
hybridkey_hint: where
