; The names of the squares: row and column, or 1 to 32 as clubs number them.

        include "game.inc"

ENTRY_LAST_KEY  equ     '9'             ; squares are named by figures alone,
ENTRY_JOINING_KEY       equ     'X'     ; with this or - between them

DARK_SQUARE_COUNT       equ     SQUARES / 2
FIGURE_ROWS     equ     5
FIGURE_Y        equ     5               ; within a tile

        section variables

entry_line:     ds      ENTRY_LENGTH + 1, 0
entry_more:     db      0               ; not zero if more squares were typed after the one last taken

        section_interface code

; in:   a = square
; uses: af
print_square:
        push    hl
        ld      hl, setting_numbers
        bit     0, (hl)
        pop     hl
        jr      z, .row_and_column
        srl     a
        inc     a
        jp      print_number
.row_and_column:
        push    af
        rrca
        rrca
        rrca
        call    .digit
        pop     af
.digit: and     7
        add     a, '1'
        jp      print_char

; Take the first square off the line that has been typed, if the whole line is squares.
; out:  carry and a = square, or no carry and the line is emptied
; uses: f, bc, de, hl
entry_take:
        ld      de, entry_line
.check: call    notation_read
        jp      nc, entry_clear
        ld      a, (de)
        or      a
        jr      nz, .check
        ld      de, entry_line
        push    de
        call    notation_read
        pop     hl
        ex      de, hl
        ld      b, a
        ld      a, (hl)
        ld      (entry_more), a
.shift: ld      a, (hl)
        ld      (de), a
        inc     hl
        inc     de
        or      a
        jr      nz, .shift
        ld      a, b
        scf
        ret

; Read a square, and a sign after it if there is one.
; in:   de = text
; out:  carry and a = square, if it is one, and de = what follows
; uses: f, bc, hl
notation_read:
        ld      a, (setting_numbers)
        or      a
        jr      nz, .number
        push    de
        call    entry_parse
        pop     de
        ret     nc
        inc     de
        inc     de
        jr      .sign

.number:
        call    .figure
        ret     nc
        ld      c, a
        call    .figure
        jr      nc, .whole
        ld      b, a
        ld      a, c
        add     a, a
        add     a, a
        add     a, c
        add     a, a
        add     a, b
        dec     de
        cp      DARK_SQUARE_COUNT + 1   ; 914 is 9 and 14
        jr      nc, .whole
        inc     de
        ld      c, a
.whole: ld      a, c
        sub     1
        ccf
        ret     nc
        add     a, a
        bit     3, a
        jr      nz, .sign
        inc     a                       ; in every other row the dark squares are one further along
.sign:  ld      b, a
        ld      a, (de)
        cp      '-'
        jr      z, .skip
        cp      ENTRY_JOINING_KEY
        jr      nz, .read
.skip:  inc     de
.read:  ld      a, b
        scf
        ret

.figure:
        ld      a, (de)
        sub     '0'
        cp      10
        ret     nc
        inc     de
        ret

text_entry_help:
        put_choice setting_numbers, .helps
        db      T_END
.helps: dz      "Type the row, then the column, like 32"
        dz      "Type a square, 1 to 32, or a move like 11-15"

; Print a row's or column's number on the frame, where squares go by them.
; in:   a = '1' to '8'
; uses: nothing
board_label:
        push    af
        push    hl
        ld      hl, setting_numbers
        bit     0, (hl)
        ld      hl, (board_turned)
        jr      nz, .done
        inc     l
        dec     l
        jr      z, .print
        cpl
        add     a, '1' + '8' + 1
.print: call    print_char
.done:  pop     hl
        pop     af
        ret

; If the squares are numbered, write each one's number just left of it, where no piece can hide it.
; uses: af, bc, de, hl
notation_number_board:
        ld      a, (setting_numbers)
        or      a
        ret     z
        ld      bc, 0                   ; b = square, c = its number in BCD
.square:
        ld      a, b
        call    board_is_dark
        jr      nc, .next
        ld      a, c
        add     a, 1
        daa
        ld      c, a
        ld      a, b
        call    board_place
        dec     e
        ld      a, d
        add     a, FIGURE_Y
        ld      d, a
        call    screen_address
        push    bc
        ld      b, FIGURE_ROWS
        ld      de, .figures
.row:   ld      a, c
        and     0x0F
        call    .pixels
        and     0x0F
        ld      (hl), a
        ld      a, c
        rrca
        rrca
        rrca
        rrca
        and     0x0F
        call    nz, .pixels
        and     0xF0
        or      (hl)
        ld      (hl), a
        call    screen_down
        ld      a, 10
        ex      de, hl
        call    table_byte
        ex      de, hl
        djnz    .row
        pop     bc
.next:  inc     b
        bit     6, b
        jr      z, .square
        ret

.pixels:                                ; a = this row of figure a, which is in both halves of the byte
        push    hl
        ld      h, d
        ld      l, e
        call    table_byte
        pop     hl
        ret

.figures:
        dg      ###.###. .#...#.. ###.###. ###.###. #.#.#.#. ###.###. ###.###. ###.###. ###.###. ###.###.
        dg      #.#.#.#. ##..##.. ..#...#. ..#...#. #.#.#.#. #...#... #...#... ..#...#. #.#.#.#. #.#.#.#.
        dg      #.#.#.#. .#...#.. ###.###. .##..##. ###.###. ###.###. ###.###. .#...#.. ###.###. ###.###.
        dg      #.#.#.#. .#...#.. #...#... ..#...#. ..#...#. ..#...#. #.#.#.#. .#...#.. #.#.#.#. ..#...#.
        dg      ###.###. ###.###. ###.###. ###.###. ..#...#. ###.###. ###.###. .#...#.. ###.###. ###.###.
