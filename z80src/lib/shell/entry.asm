; Naming a square: typed and completed by ENTER, steered to and fired at, or pointed at.

        include "lib/lib.inc"

        section variables

entry_steered:  db      0               ; not zero if the player last used the cursor
entry_pending:  db      0               ; a key that interrupted a search, still to be acted on

        section code

; Show the prompt and take keys until one names a square or is none of entry's business,
; as are ENTER and DELETE with nothing to act on.
; out:  carry and a = square, or no carry and a = key
; uses: everything
entry_read:
        ld      a, (entry_steered)
        or      a
        call    nz, cursor_show
.prompt:
        call    turn_show_prompt
        ld      hl, entry_pending
        ld      a, (hl)
        ld      (hl), 0
        or      a
        call    z, .wait
        cp      KEY_SQUARE
        jr      nc, .pointed
        ld      c, a
        ld      hl, (entry_line)
        ld      a, l
        cp      'A'
        jr      c, .steer
        inc     h
        dec     h
        ld      a, c
        jr      z, .have_key            ; after a column letter a digit is a row, joystick or not
.steer: ld      a, c
        call    key_steer
.have_key:
        call    cursor_steer
        jr      c, .steered
        cp      KEY_ENTER
        jr      z, .complete
        cp      KEY_FIRE
        jr      z, .complete
        cp      KEY_SPACE
        jr      z, .complete
        cp      ENTRY_JOINING_KEY
        jr      z, .if_begun
        cp      KEY_DELETE
        jr      nz, .not_delete
.if_begun:
        ld      hl, entry_line
        inc     (hl)
        dec     (hl)
        jr      nz, .type
        ret
.not_delete:
        cp      '?'
        ret     z
        cp      ' '
        ccf
        ret     nc
        cp      ENTRY_LAST_KEY + 1
        ret     nc
.type:  ld      hl, entry_line
        ld      b, ENTRY_LENGTH
        call    line_edit
        jr      .prompt

.wait:  ld      a, HOST_SQUARE
        jp      key_wait_as

.pointed:
        ld      hl, board_turned
        xor     (hl)
        and     BOARD_SQUARES - 1
        ld      c, a
        call    entry_clear
        jr      .named

.steered:
        ld      hl, entry_steered
        ld      a, (hl)
        ld      (hl), 1
        or      a
        jr      nz, .told
        call    status_report
        dz      "Hold fire down for the menu"
.told:  call    entry_clear
        jmp     entry_read

.complete:
        ld      c, a
        ld      hl, (entry_line)
        ld      a, l
        or      a
        jr      nz, .typed
        ld      a, (cursor_shown)
        rrca
        ld      a, (cursor_square)
        ret     c
        ld      a, c
        cp      KEY_ENTER
        ret     z
        jr      .steered

.typed: call    entry_take
        jr      nc, .refuse
        ld      c, a
.named: call    cursor_hide
        xor     a
        ld      (entry_steered), a
        ld      a, c
        ld      (cursor_square), a
        scf
        ret
.refuse:
        call    status_message
        put_text text_entry_help
        db      T_END
        call    sound_refuse
        jmp     .prompt

; uses: af
entry_clear:
        xor     a
        ld      (entry_line), a
        ret

; The end of a prompt that asks for a square.
text_entry:
        put_text entry_line
        dz      "_"

; Read a square: a column letter and a row, or a row and a column in figures.
; in:   de = its two characters
; out:  carry and a = square, if it is one
; uses: f, de, hl
entry_parse:
        ex      de, hl
        ld      d, (hl)                 ; the row, if it is two figures
        inc     hl
        ld      e, (hl)
        ld      a, d
        sub     'A' - '1'
        cp      '1'
        jr      c, .figures
        ld      d, e
        ld      e, a
.figures:
        ld      a, d
        sub     '1'
        cp      8
        ret     nc
        add     a, a
        add     a, a
        add     a, a
        ld      d, a
        ld      a, e
        sub     '1'
        cp      8
        ret     nc
        add     a, d
        scf
        ret
