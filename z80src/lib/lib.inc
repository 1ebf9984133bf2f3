; Constants and macros of the library that both games share.

        include "memory.inc"
        include "form.inc"

; ---- Hardware

PORT_ULA        equ 0xFE                ; in: keyboard; out: border and beeper
PORT_KEMPSTON   equ 0x1F
ULA_SPEAKER     equ 0x10
SCREEN_PIXELS   equ 0x4000
SCREEN_COLOURS  equ 0x5800
FRAMES_A_SECOND equ 50

; An attribute is INK_x | PAPER_x, and perhaps BRIGHT.
INK_BLACK       equ 0
INK_BLUE        equ 1
INK_RED         equ 2
INK_MAGENTA     equ 3
INK_GREEN       equ 4
INK_CYAN        equ 5
INK_YELLOW      equ 6
INK_WHITE       equ 7
INK_MASK        equ 7
PAPER_BLUE      equ INK_BLUE << 3
PAPER_RED       equ INK_RED << 3
PAPER_MAGENTA   equ INK_MAGENTA << 3
PAPER_GREEN     equ INK_GREEN << 3
PAPER_CYAN      equ INK_CYAN << 3
PAPER_YELLOW    equ INK_YELLOW << 3
PAPER_WHITE     equ INK_WHITE << 3
BRIGHT          equ 0x40
FLASH           equ 0x80

; ---- The house colours

COLOUR_KEEP     equ 0                   ; draw pixels and leave the attributes alone
COLOUR_TEXT     equ BRIGHT | INK_WHITE
COLOUR_ACCENT   equ BRIGHT | INK_YELLOW
COLOUR_QUIET    equ INK_CYAN
COLOUR_BAR      equ BRIGHT | PAPER_BLUE | INK_WHITE
COLOUR_CHOSEN   equ BRIGHT | PAPER_CYAN | INK_BLACK
COLOUR_FRAME    equ PAPER_RED | INK_YELLOW

; ---- Keys: letters come as capitals, and digits, space and ? as themselves

KEY_RIGHT       equ 1                   ; the four directions and DELETE repeat when held
KEY_LEFT        equ 2
KEY_DOWN        equ 3
KEY_UP          equ 4
KEY_DELETE      equ 5
KEY_FIRE        equ     6
KEY_ESCAPE      equ     7               ; only from a host: see below
KEY_MENU        equ     8               ; fire, held down
KEY_ENTER       equ 13
KEY_SPACE       equ     32
KEY_SQUARE      equ     0x80            ; + a square as it is drawn; only from a host

; A host is the window or the web page around the emulator. It may put codes in the key queue, and
; it reads host_state to learn what the game is doing.
HOST_PAGE       equ     0
HOST_FORM       equ     1
HOST_SQUARE     equ     2
HOST_THINKING   equ     3

JOYSTICK_KEMPSTON equ 0                 ; values of setting_joystick; a Kempston always works
JOYSTICK_SINCLAIR equ 1
JOYSTICK_CURSOR   equ 2

; One line of a table for key_dispatch.
on_key  macro key, routine
        db      key
        dw      routine
        endm

; The last line of such a table.
on_other_keys macro routine
        db      0
        dw      routine
        endm

; ---- The layout of a game's screen, in pixels

BOARD_X         equ 8
BOARD_Y         equ 8
TILE_SIZE       equ 16
TILE_BYTES      equ 32
PANEL_X         equ 152
PANEL_CELLS     equ 13
CARD_Y          equ 16                  ; two players' cards, each one tile high
LIST_Y          equ 64
LIST_ROWS       equ 10
LIST_FIRST_X    equ 176
LIST_SECOND_X   equ 216
MESSAGE_Y       equ 148                 ; no two of these four lines share an attribute
PROMPT_Y        equ 160
REPORT_Y        equ 172
HINTS_Y         equ 184
SCREEN_RIGHT    equ 255

; ---- Text: characters from 32 up, mixed with these codes. x and y are in pixels.

T_END           equ 0
T_LINE          equ 1                   ; blank to the right margin, then start a new line
T_CLEAR         equ 2                   ; blank to the right margin
T_TAB           equ 3                   ; x: blank up to there
T_AT            equ 4                   ; x, y
T_BOX           equ 5                   ; see put_box
T_CENTRE        equ 6                   ; centre what follows, up to any of the codes 0 to 7
T_FLUSH         equ 7                   ; x: make what follows end there, likewise
T_TEXT          equ 8                   ; see put_text
T_NUMBER        equ 9                   ; see put_number
T_CHOICE        equ 10                  ; see put_choice
T_CALL          equ 11                  ; see put_call
T_WINDOW        equ 12                  ; left, right: the margins; words wrap at the right one
T_COLOUR        equ 13                  ; attribute
T_PITCH         equ 14                  ; pixels from line to line
T_HEIGHT        equ 15                  ; TEXT_NORMAL or TEXT_TALL
T_INK           equ 16                  ; + INK_x: move up to a cell's edge, then change the ink
T_CYAN          equ T_INK + INK_CYAN
T_YELLOW        equ T_INK + INK_YELLOW
T_WHITE         equ T_INK + INK_WHITE

TEXT_NORMAL     equ 8
TEXT_TALL       equ 15

; Clear a rectangle of cells to an attribute.
put_box macro attribute, column, row, columns, rows
        db      T_BOX, attribute, (column) * 8, (row) * 8, columns, (rows) * 8
        endm

; Print another text.
put_text macro address
        db      T_TEXT
        dw      address
        endm

; Print the byte at an address in decimal.
put_number macro address
        db      T_NUMBER
        dw      address
        endm

; Print one of a list of plain `dz` strings, picked by the byte at an address.
put_choice macro address, strings
        db      T_CHOICE
        dw      address, strings
        endm

; Call a routine, which may use af, bc, de and hl. After T_CENTRE or T_FLUSH it runs twice.
put_call macro routine
        db      T_CALL
        dw      routine
        endm

; A key and what it does, for the hints line.
hint    macro key, meaning
        db      T_YELLOW, key, T_WHITE, meaning
        endm

; ---- The shell of a game: see shell/

; Declare a symbol that a game must supply.
needs           macro   name
        assert  name == name
        endm

BOARD_SQUARES   equ     64
SIDE_ONE        equ 1
SIDE_TWO        equ 2
STATE_OVER      equ 2                   ; in rules_state
TILE_END        equ 0xFF                ; ends a list; in view_shown, a square to be drawn again
ENDING_DRAW     equ     3               ; in record_ending, where a side means that it resigned
SAVED_VERSION   equ     1

; Who plays a side: values in game_seats.
SEAT_COMPUTER   equ 0
SEAT_ONE        equ 1
SEAT_TWO        equ 2

; Values of option_players, which are the title's options.
PLAYERS_NONE    equ 0
PLAYERS_ONE     equ 1
PLAYERS_TWO     equ 2

; Bits of form_hidden, among the questions before a game.
NOT_ONE_PLAYER  equ 1
NOT_TWO_PLAYERS equ     2
NOT_BY_LEVEL    equ     4
NOT_TIMED       equ     8

; The setting that takes the place of the level.
field_seconds   macro   hide
        field_choice "Seconds a move?", setting_seconds, 0, 4, text_seconds, hide
        endm

; One line of the list of keys, or half of one.
key_help macro x, key, meaning
        db      T_TAB, x, T_YELLOW, key, T_TAB, x + 16, T_WHITE, meaning
        endm

; Two lines of that list, and its last four, which end the page.
key_help_commands macro
        key_help 8, "L", "change the level"
        key_help 136, "X", "swap sides"
        db      T_LINE
        key_help 8, "V", "marks on or off"
        key_help 136, "N", "sound on or off"
        db      T_LINE
        endm

key_help_end    macro
        key_help 8, "W", "save to tape"
        key_help 136, "J", "resign"
        db      T_LINE
        key_help 8, "Z", "menu (or hold fire)"
        db      T_LINE
        db      T_YELLOW, "CAPS SHIFT+1", T_TAB, 120, T_WHITE, "hold for the title", T_LINE
        dz      T_YELLOW, "CAPS SHIFT+BREAK", T_TAB, 120, T_WHITE, "hold for BASIC"
        endm

; The review keeps a score and a note for each position: see shell/analysis.asm.
SCORE_EVEN      equ     64              ; + the first side's lead
NOTE_SOUND      equ     0x7F            ; no better move is known than the one played
NOTE_CHECKED_BIT        equ     7       ; the score comes from a deeper search

; The review's graph, under its short list of moves.
GRAPH_Y         equ     96
GRAPH_WIDTH     equ     PANEL_CELLS * 8

MENU_Y          equ     16              ; the menu of commands takes the panel's place

; ---- Sound

; One note of a tune for sound_play: hertz (275 to 8,000) and milliseconds. A zero byte ends it.
tone    macro hertz, milliseconds
        db      (1750000 / (hertz) - 44) / 25, (hertz) * (milliseconds) / 1000
        endm
