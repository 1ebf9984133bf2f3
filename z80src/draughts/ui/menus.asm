; The settings, and the menu of commands.

        include "game.inc"
        include "lib/shell/settings.inc"

settings_form:
        form_begin 24, 8, 8, form_no_hook
        settings_of_every_game
        field_yes_no "Squares 1 to 32?", setting_numbers, 0
        field_yes_no "Your men at the bottom?", setting_turn_board, 0
        settings_joystick
        field_yes_no "Huffing?", setting_huffing, 0
        form_end

settings_note:
        db      T_AT, 16, 132, "I hold my piece for the delay, in tenths of a second. "
        dz      "With no huffing, a missed jump is refused. "

        include "lib/shell/menu.inc"

        field_action 'D', "Offer a draw", 0
        menu_end
