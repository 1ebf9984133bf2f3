; The title, and its options.

        include "lib/lib.inc"

NO_GAME         equ     1               ; in form_hidden
LOGO_DOT        equ     4               ; pixels each way

TITLE_TOP       =       72
        only_128 <TITLE_TOP = 64>       ; for one more line

        section code

title:  overlay_jump title_screen

        overlay title_screen, STACK_OVERLAY

title_run:
        call    page_clear
        ld      hl, text_game_name
        ld      de, TITLE_LOGO_X
        call    logo_draw
        ld      de, 32 << 8 | TITLE_TILES_X
        ld      hl, title_tiles
        call    view_row_of_tiles
        call    print
        db      T_AT, 0, 53, T_COLOUR, COLOUR_QUIET, T_CENTRE
        put_text text_motto
        db      T_END
        call    status_hints
        dz      "Pick an option, then press ", T_YELLOW, "ENTER"

        call_128 music_start
        ld      a, (record_first_side)  ; the bar starts on an unfinished game, if there is one
        or      a
        jr      z, .last_option
        ld      a, (rules_state)
        cp      STATE_OVER
        ld      a, 0
        jr      nz, .ask
.last_option:
        ld      a, (option_players)
        inc     a
.ask:   ld      hl, .form
        call    form_run
        ld      hl, .keys
        call    key_dispatch
        jr      title_run

.keys:  on_key  'C', game_continue
        on_key  'L', command_quit
        only_128 <on_key 'P', puzzles_run>
        on_key  'I', pages_instructions
        on_key  'D', game_settings
        on_other_keys .play

.play:  sub     '0'
        ld      (option_players), a
        jp      game_questions

.hook:  cp      KEY_ESCAPE
        jp      z, title
        ld      a, (record_first_side)
        cp      SIDE_ONE
        sbc     a, a
        and     NO_GAME
        ld      (form_hidden), a
        ret

.form:  form_begin TITLE_TOP, 16, 32, .hook
        field_action 'C', "Continue the last game", NO_GAME
        field_action '0', "Watch the Spectrum play", 0
        field_action '1', "Play against the Spectrum", 0
        field_action '2', "Two players", 0
        only_128 <field_action 'P', "Puzzles", 0>
        field_action 'L', "Load a game from tape", 0
        field_action 'I', "Instructions", 0
        field_action 'D', "Display delay and settings", 0
        form_end

; Draw a word four times the size, each pixel a little disc, over a gradient of colours.
; in:   hl = a plain string; de = place, x a multiple of 4 and y of 8
; uses: af, bc, de, hl
logo_draw:
        push    hl
        push    de
        ld      hl, .colours
        ld      e, 0
.band:  ld      a, (hl)
        push    hl
        push    de
        ld      bc, 8 << 8 | 32
        call    screen_fill
        pop     de
        pop     hl
        ld      a, d
        add     a, 8
        ld      d, a
        inc     hl
        ld      a, (hl)
        or      a
        jr      nz, .band
        pop     de
        pop     hl
.letter:
        ld      a, (hl)
        or      a
        ret     z
        inc     hl
        push    hl
        push    de
        ex      de, hl
        call    glyph_find
        ex      de, hl
        push    af
        ld      b, 7
.row:   ld      a, 8
        call    table_byte
        ld      c, a
        push    de
.dot:   sla     c
        call    c, logo_dot
        ld      a, e
        add     a, LOGO_DOT
        ld      e, a
        ld      a, c
        or      a
        jr      nz, .dot
        pop     de
        ld      a, d
        add     a, LOGO_DOT
        ld      d, a
        djnz    .row
        pop     af
        pop     de
        add     a, a
        add     a, a
        add     a, e
        ld      e, a
        pop     hl
        jr      .letter
.colours:
        db      BRIGHT | INK_WHITE, BRIGHT | INK_YELLOW, BRIGHT | INK_GREEN, 0

; in:   de = place
; uses: af
logo_dot:
        push    hl
        push    bc
        call    screen_address
        ld      bc, %01100000 << 8 | %11110000
        bit     2, e
        jr      z, .draw
        ld      bc, %00000110 << 8 | %00001111
.draw:  ld      a, b
        call    .row
        ld      a, c
        call    .row
        ld      a, c
        call    .row
        ld      a, b
        call    .row
        pop     bc
        pop     hl
        ret
.row:   or      (hl)
        ld      (hl), a
        inc     h
        ret

        stack_overlay_end
