; What the loader needs of the machine, the ROM and BASIC. It is the same on the 48K, in the
; 48 BASIC of the 128K, +2, +2A and +3, and in OpenSE BASIC.

ULA_PORT        equ     0xFE
ULA_MIC         equ     %00001000
ULA_EAR         equ     %01000000
SPACE_ROW       equ     0x7F            ; SPACE, which is also BREAK, is bit 0

PAGING_PORT     equ     0x7FFD
PAGING_BASIC_ROM equ    %00010000       ; in that port, with the bank in bits 0 to 2
PLUS3_BASIC_ROM equ     %00000100       ; in the second paging port of a +2A or +3

SCREEN          equ     0x4000
SCREEN_COLUMNS  equ     32
SCREEN_LINES    equ     192
ATTRIBUTES      equ     0x5800
ATTRIBUTE_BYTES equ     768
PRINTER_BUFFER  equ     0x5B00

ROM_ERROR       equ     0x0008          ; a report's code follows the rst
ROM_PRINT       equ     0x0010
ROM_LD_BYTES    equ     0x0556
ROM_CLS         equ     0x0D6B
ROM_REPORT      equ     0x1303          ; prints the report and starts the editor
ROM_CHANNELS    equ     0x15AF          ; the channels to start with
ROM_CHAN_OPEN   equ     0x1601
REPORT_4        equ     0x03            ; "4 Out of memory"
REPORT_R        equ     0x1A            ; "R Tape loading error"
SINCLAIR_I      equ     0x3F            ; what Sinclair's ROMs put in I, and OpenSE does not
DATA_FLAG       equ     0xFF
ENTER           equ     0x0D
UPPER_SCREEN_STREAM equ 2

BANKM           equ     23388           ; BASIC's copies of the paging ports, which programs read
BANK678         equ     23399
SYSTEM_VARIABLES equ    23552
FLAGS           equ     23611
FLAGS_128K_BIT  equ     4
ERR_SP          equ     23613
BORDCR          equ     23624
VARS            equ     23627
RAMTOP          equ     23730
CHANNELS        equ     23734
CHANNEL_COUNT   equ     4
CHANNEL_BYTES   equ     5
BASIC_PROGRAM   equ     23755
BASIC_END_MARK  equ     0x80
BASIC_STACK     equ     65368           ; the top of the stack after switching on
BASIC_STACK_MARK equ    0x3E00          ; lies on top of it, and ends the GO SUB stack
