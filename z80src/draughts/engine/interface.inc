; How the game calls the Draughts engine, which is also its referee.
;
; Every routine may change every register (ix, iy and the alternates too), runs with
; interrupts on, and touches neither screen nor keyboard. Those that search run on a stack
; of their own, and call the hook on the caller's.
;
; A square is row * 8 + column, both counted from 0 at the top left. The dark squares are
; those where row + column is odd, so PDN's square 1 is our 1 and its 32 is our 62. Red starts
; on the top three rows and moves first.
;
; The position, which the caller may read at any time
;   engine_board        64 bytes: PIECE_NONE, or a side, or a side + PIECE_KING. Light squares
;                       are ignored. Any arrangement is safe, however many pieces it has.
;   engine_side         the side to move
;   engine_quiet        half moves since the last capture or move of a man
;
; Keeping the game
;   engine_init         Call once, first.
;   engine_new_game     Sets out the pieces, Red to move, and forgets the history.
;   engine_forget       Forgets the history. Call it after writing engine_board or
;                       engine_side yourself: after set-up, and after taking off a huffed piece.
;   engine_play         hl = an EngineMove, of which jumps, from and landings are read. Moves
;                       the piece, takes off what it jumps, crowns it, changes the side and
;                       adds to the history. It checks nothing, so a step in place of a jump,
;                       or a jump cut short, is played as given. Takes under 3 ms and leaves
;                       engine_moves alone: to undo, restore the first position, call
;                       engine_forget and play the game again.
;   engine_status       Returns a = STATUS_*.
;
; Listing moves. Each returns a = the count, which may be 0. engine_status, engine_ponder and
; the searches overwrite engine_moves.
;   engine_list_moves   The legal moves, as EngineMoves from engine_moves on. They are all
;                       jumps or all steps.
;   engine_list_steps   The steps, likewise, whether or not a jump is due.
;   engine_list_huffs   hl = an EngineMove, not yet played, that is a step when a jump is due
;                       or a jump cut short. Lists at engine_huffs, a byte each, the squares on
;                       which the pieces that may be huffed will stand after it: for a step,
;                       every piece that could have jumped; else the piece that stopped.
;   engine_in_book      a = a move's place in the order of engine_list_moves. Returns carry if the
;                       opening book has that move here. It leaves engine_moves alone.
;
; Searching. No routine changes the position or the history.
;   engine_level        1 to 8, or a timed level. Levels 1 to 3 add noise to their scores: use
;                       4 or more for advice.
;   engine_options      OPTION_BOOK to have engine_think play from the opening book; at first 0.
;   engine_seed         word: 0 for no variety, else picks among nearly equal moves. Change it
;                       for each move.
;   engine_think        Returns a = the number of legal moves and, unless that is 0,
;                       hl = engine_move. A single legal move is returned at once.
;   engine_score_moves  Returns as engine_think does, and fills engine_scores with a word for each
;                       move, in the order of engine_list_moves. It adds no noise.
;                       engine_ponder overwrites the scores.
;   engine_judge        hl = an EngineMove as for engine_list_huffs, with engine_side still the
;                       offender. Returns a = the CHOICE_* that is best for the other side,
;                       with the square for CHOICE_HUFF in engine_huffed. After a huff, as
;                       after letting go, it is the other side's move. To insist is to have a
;                       step taken back, or a short jump finished from where it stopped.
;   engine_hook         word: a routine that the searches call about ten times a second. It may change
;                       every register but must not call the engine. It returns carry for "move
;                       now", or never returns (reset sp; the engine may then be called again).
;                       It has 5% of the level's time plus 0.1 s. engine_init points it at a
;                       routine that does nothing.
;
; Thinking on the player's time
;   engine_ponder_start Forgets what has been pondered.
;   engine_ponder       Thinks for about a frame, and returns carry if there is nothing to do. It is
;                       the player's turn, and the level, options and seed are those that the answer
;                       will be asked with. After one engine_play, engine_think then gives a finished
;                       answer at once. Listing moves restarts the search in hand, but keeps the
;                       finished ones.
;
; What a search found; also valid in the hook once engine_depth is not 0
;   engine_move         an EngineMove (not from engine_judge)
;   engine_score        signed word, for the side that is choosing. A man is about SCORE_MAN.
;                       Beyond +-SCORE_DECISIVE the game ends in SCORE_WIN - |score| half moves.
;   engine_depth        half moves; 0 if nothing was searched
;   engine_nodes        4 bytes: moves made on the board
;   engine_reports      a byte that changes whenever move, score or depth has
;
; Checking
;   engine_perft        a = depth. Counts the lines of that length in engine_nodes.

PIECE_NONE      equ     0
SIDE_RED        equ     1
SIDE_WHITE      equ     2
SIDE_MASK       equ     3               ; xor with it gives the other side
PIECE_KING      equ     4

MOST_JUMPS      equ     9               ; in one move
MOST_MOVES      equ     96              ; more than any position has

        struct  EngineMove
jumps           db                      ; 0 for a step
from            db
landings        ds      MOST_JUMPS      ; one for a step, else one for each jump
captures        ds      MOST_JUMPS      ; the square jumped on the way to each landing
        ends

STATUS_PLAYING  equ     0
STATUS_LOST     equ     1               ; the side to move has no piece or no move
STATUS_REPEATED equ     2               ; drawn: this position has stood three times
STATUS_FORTY    equ     3               ; drawn: QUIET_LIMIT is reached

QUIET_LIMIT     equ     80              ; forty moves each

CHOICE_INSIST   equ     0
CHOICE_LET_GO   equ     1
CHOICE_HUFF     equ     2

LEVEL_LOWEST    equ     1
LEVEL_HIGHEST   equ     8
LEVEL_TIMED     equ     9               ; this and the next three: full strength in 2, 5, 10 and 20 s
LEVEL_COUNT     equ     12

OPTION_BOOK     equ     1

SCORE_MAN       equ     100
SCORE_WIN       equ     10000
SCORE_DECISIVE  equ     9900
