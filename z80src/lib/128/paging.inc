; The port that pages the banks.

PORT_PAGING     equ     0x7FFD
PAGING_ROM_48   equ     0x10            ; the ROM that has the tape routines
