; The unpacker as a section, for programs that store sections compressed.

        section unpack
        include "unpack.inc"
