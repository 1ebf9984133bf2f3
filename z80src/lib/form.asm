; Forms: menus, questions and settings, all driven by a table (see the field_ macros in form.inc).
;
; A bar marks the current field. Type an answer, or steer it left and right; DELETE corrects it.
; ENTER or fire completes it and moves on, up and down move freely, and SPACE accepts the whole form.
; The form's hook is called with a = 0 at the start, and then with each key once it has had its
; effect on the field. It may use every register, change form_hidden, or never return.

        include "lib.inc"

        section variables

form_hidden:    db      0
form_current:   db      0               ; the index of the field under the bar
form_table:     dw      0
form_bottom:    db      0               ; the y below the last line drawn
form_first_value: db    0               ; what DELETE brings back
form_spare:     db      0               ; the variable of a field that has none
form_line:      ds      NAME_LENGTH + 1, 0

        section code

; Show a form and let the player fill it in.
; in:   hl = form, a = index of the field to start on (the next one, if that is hidden)
; out:  a = the key of the action that ended it, if one did
; uses: af, bc, de, hl, ix
form_run:
        ld      (form_table), hl
        dec     a
        ld      (form_current), a
        xor     a
        ld      (form_hidden), a
        ld      (form_bottom), a
        ld      (form_line), a
        call    form_call_hook
        ld      c, 1
        call    form_step
        call    form_draw_all
.arrive:
        call    form_seek_current
        ld      a, (hl)
        ld      (form_first_value), a
.key:   call    form_draw_current
        ld      a, HOST_FORM
        call    key_wait_as
        call    key_steer
        cp      KEY_MENU
        jr      z, .fire
        cp      KEY_FIRE
        jr      nz, .edit
.fire:  ld      a, KEY_ENTER
.edit:  push    af
        call    form_edit
        pop     bc
        push    af                      ; carry: the edit used the key up
        ld      a, (form_hidden)
        ld      c, a
        push    bc
        ld      a, b
        call    form_call_hook
        pop     bc
        push    bc
        ld      a, (form_hidden)
        cp      c
        call    nz, form_draw_all
        pop     bc
        pop     af
        jr      c, .key
        ld      a, b
        ld      hl, .keys
        jp      key_dispatch

.keys:  on_key  KEY_UP, .up
        on_key  KEY_DOWN, .down
        on_key  KEY_ENTER, .enter
        on_key  KEY_SPACE, .space
        on_key  KEY_ESCAPE, .space
        on_other_keys .shortcut

.up:    ld      c, -1
        jr      .move
.down:  ld      c, 1
.move:  push    bc
        call    form_leave_field
        pop     bc
        call    nc, form_step
        jr      .arrive

.enter: call    form_leave_field
        jr      c, .key
        call    form_seek_current
        ld      a, (ix + FIELD.kind)
        cp      FIELD_ACTION
        jr      z, .finish
        cp      FIELD_GATE
        jr      nz, .next
        bit     0, (hl)
        jr      nz, .finish
.next:  ld      a, (form_current)
        push    af
        ld      c, 1
        call    form_step
        pop     bc
        ld      a, b
        ld      hl, form_current
        cp      (hl)
        jmp     c, .arrive
        ret                             ; it wrapped round, so that was the last field

.space: call    form_leave_field
        jmp     c, .key
.finish:
        call    form_seek_current
        ld      a, (ix + FIELD.least)
        ret

.shortcut:
        ld      c, a
        ld      b, -1
.action:
        inc     b
        ld      a, b
        call    form_seek
        jmp     c, .key
        jr      nz, .action
        ld      a, (ix + FIELD.kind)
        cp      FIELD_ACTION
        jr      nz, .action
        ld      a, (ix + FIELD.least)
        cp      c
        jr      nz, .action
        push    bc
        call    form_leave_field
        pop     af
        ld      (form_current), a
        jmp     .arrive

; in:   a = key
form_call_hook:
        ld      ix, (form_table)
        ld      l, (ix + FORM.hook)
        ld      h, (ix + FORM.hook + 1)
        jp      (hl)

; Move to the next field that is shown, wrapping round at either end.
; in:   c = 1 or -1
; uses: af, de, hl, ix
form_step:
        ld      hl, form_current
        ld      a, (hl)
        add     a, c
        ld      (hl), a
        call    form_seek
        jr      c, form_step            ; past the end: on through all 256 indices
        jr      nz, form_step
form_no_hook:
        ret

; Find a field.
; in:   a = index (form_seek_current: the current one)
; out:  carry if there is none; otherwise ix = field, hl = its variable, z if it is shown; d = its y
; uses: af, e
form_seek_current:
        ld      a, (form_current)
form_seek:
        push    bc
        ld      b, a
        inc     b
        ld      hl, (form_table)
        ld      d, (hl)
        inc     hl
        ld      e, (hl)
        ld      a, FORM - FORM.pitch
        call    table_byte
.field: push    hl
        pop     ix
        ld      a, (hl)
        cp      1
        jr      c, .done
        ld      a, (form_hidden)
        and     (ix + FIELD.hide)
        djnz    .pass_over
        ld      l, (ix + FIELD.value)
        ld      h, (ix + FIELD.value + 1)
.done:  pop     bc
        ret
.pass_over:
        jr      nz, .takes_no_room
        ld      a, d
        add     a, e
        ld      d, a
.takes_no_room:
        ld      a, FIELD
        call    table_byte
        call    text_skip
        jr      .field

; Apply a key to the current field.
; in:   a = key
; out:  carry if that used the key up
; uses: af, bc, de, hl, ix
form_edit:
        ld      c, a
        call    form_seek_current
        ld      a, (ix + FIELD.kind)
        cp      FIELD_NAME
        jr      z, .name
        ccf
        ret     nc                      ; an action
        ld      b, a
        ld      a, c
        cp      KEY_LEFT
        jr      z, .less
        cp      KEY_RIGHT
        jr      z, .more
        ld      a, b
        cp      FIELD_NUMBER
        ld      a, c
        jr      z, .number
        cp      KEY_DELETE
        ld      a, (form_first_value)
        jr      z, .store

        ld      b, (ix + FIELD.least)
.string:
        push    hl
        ld      l, (ix + FIELD.strings)
        ld      h, (ix + FIELD.strings + 1)
        ld      a, b
        call    text_pick
        ld      a, (hl)
        pop     hl
        cp      c
        ld      a, b
        jr      z, .store
        inc     b
        cp      (ix + FIELD.most)
        jr      c, .string
        ret

.less:  ld      a, (hl)
        cp      (ix + FIELD.least)
        ld      a, (ix + FIELD.most)
        jr      z, .store
        ld      a, (hl)
        dec     a
        jr      .store
.more:  ld      a, (hl)
        cp      (ix + FIELD.most)
        ld      a, (ix + FIELD.least)
        jr      z, .store
        ld      a, (hl)
        inc     a
.store: ld      (hl), a
        xor     a
        ld      (form_line), a
        scf
        ret

.number:
        cp      KEY_DELETE
        jr      z, .digit
        sub     '0'
        cp      10
        ret     nc
.digit: ld      a, c
        ld      b, 2
        ld      hl, form_line
        jp      line_edit

.name:  ld      hl, form_line
        ld      a, (hl)
        or      a
        ld      a, c
        jr      nz, .letter
        cp      KEY_SPACE               ; a name cannot start with one
        ret     z
        jr      .type
.letter:
        cp      'A'
        jr      c, .type
        push    hl
        call    text_skip
        dec     hl
        dec     hl
        ld      a, (hl)
        pop     hl
        cp      ' '
        ld      a, c
        jr      z, .type
        add     a, 'a' - 'A'            ; only a word's first letter is a capital
.type:  ld      b, NAME_LENGTH
        push    af
        call    line_edit
        pop     bc
        ret     c
        ld      a, ' ' - 1              ; a key too many is used up all the same
        cp      b
        ret

; Store what was typed into the current field, and take the bar off it.
; out:  carry if it is a number out of range, which is refused
; uses: af, bc, de, hl, ix
form_leave_field:
        call    form_seek_current
        ex      de, hl
        ld      hl, form_line
        ld      a, (hl)
        or      a
        jr      z, .left
        ld      a, (ix + FIELD.kind)
        cp      FIELD_NAME
        jr      nz, .number
        ld      bc, NAME_LENGTH + 1
        ldir
        jr      .left

.number:
        xor     a
.digit: ld      c, a
        add     a, a
        add     a, a
        add     a, c
        add     a, a
        add     a, (hl)
        sub     '0'
        inc     hl
        bit     5, (hl)                 ; set in a digit, clear in the end
        jr      nz, .digit
        cp      (ix + FIELD.least)
        jr      c, .refuse
        dec     a
        cp      (ix + FIELD.most)
        inc     a                       ; leaves carry alone
        jr      z, .in_range
        jr      nc, .refuse
.in_range:
        ld      (de), a
.left:  xor     a
        ld      (form_line), a
        call    form_seek_current
        ld      c, COLOUR_TEXT
        call    form_draw_field
        or      a
        ret
.refuse:
        xor     a
        ld      (form_line), a
        scf
        jp      sound_refuse
