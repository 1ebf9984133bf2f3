; The tables that describe a form: see form.asm.

        struct  FORM
top     db
pitch   db
margin  db
hook    dw
        ends

        struct  FIELD                   ; followed by its caption
kind    db
hide    db
value   dw
least   db
most    db
strings dw
        ends

NAME_LENGTH     equ 8

FIELD_ACTION    equ 1
FIELD_NAME      equ 2
FIELD_NUMBER    equ 3
FIELD_CHOICE    equ 4
FIELD_GATE      equ 5

; Begin a form: its first line's y, the pixels between lines, its side margin (all multiples of 8),
; and a routine that sees every key (form_no_hook if there is no need).
form_begin macro top, pitch, margin, hook
        db      top, pitch, margin
        dw      hook
        endm

form_end macro
        db      0
        endm

; In each field, `hide` is a mask: the field is left out while it shares a bit with form_hidden.
form_field macro kind, hide, variable, least, most, strings, caption
        db      kind, hide
        dw      variable
        db      least, most
        dw      strings
        dz      caption
        endm

; A line of a menu. Its key moves the bar to it, and ENTER on it ends the form.
field_action    macro   key, caption, hide
        form_field FIELD_ACTION, hide, form_spare, key, 0, 0, caption
        endm

; A name: a `dz` string with room for NAME_LENGTH characters.
field_name macro caption, buffer, hide
        form_field FIELD_NAME, hide, buffer, 0, 0, 0, caption
        endm

; A byte from `least` to `most` (99 at the most), typed or steered.
field_number macro caption, variable, least, most, hide
        form_field FIELD_NUMBER, hide, variable, least, most, 0, caption
        endm

; The same, followed by that string of a list.
field_noted_number      macro   caption, variable, least, most, notes, hide
        form_field FIELD_NUMBER, hide, variable, least, most, notes, caption
        endm

; A byte from `least` to `most`, shown as that string of a list and picked by its first character.
field_choice macro caption, variable, least, most, strings, hide
        form_field FIELD_CHOICE, hide, variable, least, most, strings, caption
        endm

field_yes_no macro caption, variable, hide
        form_field FIELD_CHOICE, hide, variable, 0, 1, text_no_yes, caption
        endm

; A yes or no on which ENTER ends the form if the answer is yes.
field_gate macro caption, variable
        form_field FIELD_GATE, 0, variable, 0, 1, text_no_yes, caption
        endm
