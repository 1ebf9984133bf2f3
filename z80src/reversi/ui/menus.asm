; The settings, and the menu of commands.

        include "game.inc"
        include "lib/shell/settings.inc"

settings_form:
        form_begin 24, 16, 8, form_no_hook
        settings_of_every_game
        settings_joystick
        form_end

settings_note:
        dz      T_AT, 16, 148, "A new disc shows as a square for the delay, in tenths of a second. "

        include "lib/shell/menu.inc"

        field_action 'T', "Colours", 0
        menu_end
