; The panel beside the board: two players' cards over the list of moves.

        include "lib.inc"

CARD_NAME_X     equ PANEL_X + TILE_SIZE + 4
CARD_COUNT_X    equ 240

        section variables

list_rows:      db      LIST_ROWS
list_printer:   dw      record_print_move ; prints move number hl, from 0; may use af, bc, de and hl

        section code

; Write a player's card, to the right of the piece that the game draws at PANEL_X.
; in:   a = y (CARD_Y or CARD_Y + TILE_SIZE), hl = name, de = the text under it,
;       c = the count, b = not zero if it is this player's turn
; uses: af, bc, de, hl
panel_card:
        push    bc
        push    de
        ld      d, a
        ld      e, PANEL_X + TILE_SIZE
        ld      (text_x), de
        ld      a, b
        or      a
        ld      a, COLOUR_BAR
        jr      nz, .coloured
        ld      a, COLOUR_TEXT
.coloured:
        ld      (text_colour), a
        call    print
        db      T_WINDOW, PANEL_X + TILE_SIZE, CARD_COUNT_X, T_PITCH, 8, T_TAB, CARD_NAME_X, T_END
        call    print_text
        call    print
        dz      T_LINE, T_CYAN, T_TAB, CARD_NAME_X
        pop     hl
        call    print_text
        pop     bc
        ld      a, b
        or      a
        jr      z, .count
        call    print
        dz      " <"
.count: call    print
        db      T_CLEAR, T_YELLOW, T_WINDOW, 0, SCREEN_RIGHT, T_HEIGHT, TEXT_TALL, T_END
        ld      a, d
        ld      (text_y), a
        ld      a, c
        cp      10
        jr      nc, .figures
        call    print
        dz      T_TAB, CARD_COUNT_X + 7
.figures:
        call    print
        dz      T_TAB, CARD_COUNT_X + 1
        call    print_number
        call    print
        dz      T_CLEAR, T_HEIGHT, TEXT_NORMAL
        ret

; Draw the list of moves. It shows the end of the record, undone moves and all, unless that would
; take the last move played out of view.
; uses: af, bc, de, hl
list_draw:
        call    print
        db      T_WINDOW, PANEL_X, SCREEN_RIGHT, T_PITCH, 8, T_AT, PANEL_X, LIST_Y, T_END
        ld      a, (list_rows)
        ld      b, a
        ld      hl, (record_played)
        ld      e, 2                    ; the last move played may rise to the second row
        call    list_rows_above
        push    hl
        ld      hl, (record_length)
        ld      e, b
        call    list_rows_above
        pop     de
        sbc     hl, de
        add     hl, de
        jr      c, .row
        ex      de, hl
.row:   push    bc
        push    hl
        add     hl, hl
        ld      a, (record_first_side)
        dec     a
        jr      z, .first_move
        dec     hl                      ; -1 is the gap before a first move in the second column
.first_move:
        call    print
        dz      T_COLOUR, COLOUR_QUIET
        bit     7, h
        jr      nz, .number
        call    list_holds
        jr      nc, .moves
.number:
        ex      (sp), hl
        push    hl
        inc     hl
        call    list_print_row_number
        pop     hl
        ex      (sp), hl
.moves: call    print
        dz      T_TAB, LIST_FIRST_X
        ld      a, LIST_FIRST_X + 3
        call    list_draw_move
        call    print
        dz      T_TAB, LIST_SECOND_X
        inc     hl
        ld      a, LIST_SECOND_X + 3
        call    list_draw_move
        call    text_new_line
        pop     hl
        inc     hl
        pop     bc
        djnz    .row
        ret

; in:   hl = a number of moves, e = a number of rows
; out:  hl = the rows that those moves fill, less e, or 0; no carry
; uses: af, d
list_rows_above:
        ld      a, (record_first_side)  ; 1 rounds up, and 2 also counts the gap
        push    de
        ld      e, a
        ld      d, 0
        add     hl, de
        pop     de
        srl     h
        rr      l
        xor     a
        ld      d, a
        sbc     hl, de
        ret     nc
        ld      h, a
        ld      l, a
        or      a
        ret

; in:   hl = number, which is set flush right
; uses: af, bc, de, hl
list_print_row_number:
        ld      a, h
        or      a
        jr      nz, .print
        ld      a, l
        cp      100
        jr      nc, .print
        cp      10
        ld      a, PANEL_X + 6
        jr      nc, .indent
        ld      a, PANEL_X + 12
.indent:
        call    text_blank_to
.print: jp      print_word

; in:   hl = move number
; out:  carry if the game has such a move
; uses: de
list_holds:
        ld      de, (record_length)
        or      a
        sbc     hl, de
        add     hl, de                  ; restores hl, and carries just when the sbc borrowed
        ret

; Print a move, if there is one: highlighted if it is the last played, and dim if it is undone.
; in:   hl = move number, a = x
; uses: af, bc, de
list_draw_move:
        ld      b, a
        ld      a, COLOUR_TEXT
        ld      (text_colour), a
        call    list_holds
        ret     nc
        push    hl
        ld      de, (record_played)
        inc     hl
        or      a
        sbc     hl, de
        jr      c, .coloured
        ld      a, COLOUR_CHOSEN
        jr      z, .coloured
        ld      a, INK_MAGENTA | BRIGHT
.coloured:
        ld      (text_colour), a
        ld      a, b
        call    text_blank_to
        pop     hl
        push    hl
        call    .printer
        pop     hl
        ret
.printer:
        ld      de, (list_printer)
        push    de                      ; the ret jumps there
        ret
