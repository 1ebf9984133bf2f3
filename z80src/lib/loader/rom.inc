; What the loader needs of the machine, the ROM and BASIC. It is the same on the 48K, in the
; 48 BASIC of the 128K, +2, +2A and +3, and in OpenSE BASIC.

ULA_PORT        equ     0xFE
ULA_MIC         equ     %00001000
ULA_EAR         equ     %01000000
SPACE_ROW       equ     0x7F            ; SPACE, which is also BREAK, is bit 0

SCREEN          equ     0x4000
SCREEN_COLUMNS  equ     32
SCREEN_LINES    equ     192
ATTRIBUTES      equ     0x5800
ATTRIBUTE_BYTES equ     768
PRINTER_BUFFER  equ     0x5B00

ROM_ERROR       equ     0x0008          ; a report's code follows the rst
ROM_LD_BYTES    equ     0x0556
ROM_REPORT      equ     0x1303          ; prints the report and starts the editor
ROM_CHANNELS    equ     0x15AF          ; the channels to start with
REPORT_R        equ     0x1A            ; "R Tape loading error"
SINCLAIR_I      equ     0x3F            ; what Sinclair's ROMs put in I, and OpenSE does not
DATA_FLAG       equ     0xFF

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
