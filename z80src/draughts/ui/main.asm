; The way in.

        section code

main:
        ld      sp, stack_top
        call    system_init
        call    engine_init
        call    engine_new_game
.wait:  call    key_wait
        call    engine_think
        call    engine_play
        jr      .wait
        dw      engine_judge, engine_perft, engine_status, engine_list_huffs, engine_list_steps
