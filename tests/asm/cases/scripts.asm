;;; a script gives bytes, words and lines
        org     0x8000
        lua     allpass
        for n = 1, 3 do sj.add_byte(n * n) end  -- it's not assembly: "a;b"
        sj.add_word(sj.current_address)
        _pl("here: ld a, 1 : ret")
        _pc("jp here")
        endlua
;; native,sjasmplus => 01 04 09 03 80 3E 01 C9 C3 05 80

;;; each pass runs once, and variables last
        lua     pass1
        seen = 0
        endlua
        lua     pass2
        seen = seen + 0x40
        endlua
        lua     allpass
        seen = seen + sj.pass
        sj.add_byte(seen)
        endlua
        db      __PASS__
;; sjasmplus => 46 03

;;; a later label is 0 at first, and right in the last pass
        lua     allpass
        first = first or _c("later")
        sj.add_byte(first)
        sj.add_byte(sj.get_label("later") + sj.calc("2 * 8"))
        endlua
later:  nop
;; sjasmplus => 00 12 00

;;; a label from the first pass lasts
        lua     pass1
        sj.insert_label("count", 2)
        endlua
        ds      count, 7
        db      count
;; native,sjasmplus => 07 07 02

;;; a script sees a macro's arguments and a repeat's counter
        macro   twice value
        lua     allpass
        sj.add_byte(2 * _c("value"))
        _pc("db value, " .. #sj.get_define("value", true))
        endlua
        endm
        dup     2, n
        twice   n + 10
        edup
;; sjasmplus => 14 0A 06 16 0B 06

;;; a line from a script can call a macro that has a script
        macro   inner n
        lua     allpass
        sj.add_byte(_c("n"))
        endlua
        endm
        lua     allpass
        for n = 5, 6 do _pc("inner " .. n) _pc(".2 nop") end
        endlua
;; sjasmplus => 05 00 00 06 00 00

;;; defines, modules and devices
        device  zxspectrum128
        define  GIVEN 3
        module  part
        lua     allpass
        sj.insert_define("MADE", sj.get_define("GIVEN") + 1)
        sj.set_slot(0x8000) sj.set_page(6)
        sj.current_address = 0x8000
        _pc(('db "%s", %d, %d'):format(sj.get_modules(), sj.get_page_at(), #sj.get_device()))
        sj.add_byte(sj.get_byte(0x8001))
        endlua
        endmodule
        db      MADE
;; sjasmplus => 70 61 72 74 06 0D 61 04

;;; a file of script, whose functions later passes call
        includelua "tables.lua"
        lua     allpass
        squares(3)
        endlua
;; file tables.lua
local add = sj.add_byte
function squares(count) for n = 1, count do add(n * n) end end
;; native,sjasmplus => 01 04 09

;;; a file that a script writes is read afresh in each pass
        lua     allpass
        local file = io.open("made.inc", "w")
        file:write(" db ", sj.pass, "\n")
        file:close()
        io.open("made.bin", "wb"):write(string.pack("<I2", 0x100 * sj.pass)):close()
        endlua
        include "made.inc"
        incbin  "made.bin"
;; sjasmplus => 03 00 03

;;; a script's error names its line
        nop
        lua
        local x
        x.y = 1
        endlua
;; native,sjasmplus error 4:9 attempt to index a nil value

;;; an error in a line from a script names the script's line
        lua     allpass
        _pc("ld q, " .. 1)
        endlua
;; sjasmplus error 2:9 ld
;; shows the script assembles `ld q, 1`

;;; an error in a function names both places
        lua     pass1
        function fail() error("no good") end
        endlua
        lua
        fail()
        endlua
;; sjasmplus error 2:9 no good
;; shows in the script that starts here

;;; an early pass's messages are kept
        lua     pass1
        sj.warning("careful", 7)
        sj.error("wrong")
        endlua
;; sjasmplus warning 2:9 careful: 7
;; sjasmplus error 3:9 wrong

;;; a name that no pass defines
        lua     allpass
        sj.add_byte(_c("nowhere"))
        endlua
;; sjasmplus error 2:9 cannot find `nowhere`

;;; a script cannot run a program
        lua
        os.execute("true")
        endlua
;; native,sjasmplus error 2:9 needs `--allow-shell`

;;; a script ends the build
        lua     pass1
        sj.exit(3)
        endlua
        nonsense here
;; sjasmplus error 2:9 with status 3

;;; a value that the last pass changes
        ds      later - here
here:   lua
        sj.add_byte(1)
        endlua
later:
;; sjasmplus => 01
;; sjasmplus warning 1:17 had in pass 2

;;; jmp in a source with scripts is short only if it is known to reach
        section code
back:   lua
        endlua
        jmp     back
        jmp     on
on:
;; native => 18 FE C3 05 80

;;; a script needs its end and a known pass
        lua     pass4
        endlua
        lua
;; sjasmplus error 1:17 PASS1, PASS2, PASS3 or ALLPASS
;; sjasmplus error 3:9 has no `endlua`
