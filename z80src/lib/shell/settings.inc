; The page of settings. It opens the game's overlay `settings`, and the game goes on with
; settings_form, which uses this macro, and settings_note, a text that begins by placing itself.

settings_of_every_game  macro
        field_number "Display delay (0-50)?", setting_delay, 0, 50, 0
        field_yes_no "Announce move, then wait?", setting_announce, 0
        field_yes_no "Mark the legal moves?", setting_marks, 0
        field_yes_no "Sound?", setting_sound, 0
        field_yes_no "Show my score and move?", setting_report, 0
        field_seconds 0
        only_128 <field_yes_no "Warn me of a blunder?", setting_tutor, 0>
        endm

settings_joystick       macro
        field_choice "Joystick?", setting_joystick, 0, JOYSTICK_CURSOR, settings_run.joysticks, 0
        endm

        overlay settings, OVERLAY

settings_run:
        ld      hl, .heading
        call    page_start
        call    print
        db      T_WINDOW, 16, 244, T_COLOUR, COLOUR_QUIET
        put_text settings_note
        dz      "Sinclair and cursor sticks take over the digit keys."
        call    form_hints
        ld      hl, settings_form
        xor     a
        jp      form_run
.heading:
        dz      "Settings"
.joysticks:
        dz      "Kempston"
        dz      "Sinclair"
        dz      "Cursor"
