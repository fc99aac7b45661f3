/* Gathers copy and move constructors and assignments, for hooks.c. */
SECTIONS {
    .cusim_copiers : {
        cusim_first_copier = .;
        *(.text._Z*C[12]ERKS_ .text._Z*C[12]ERKS?_ .text._Z*C[12]EOS_ .text._Z*C[12]EOS?_)
        *(.text._Z*aSERKS_ .text._Z*aSERKS?_ .text._Z*aSEOS_ .text._Z*aSEOS?_)
        cusim_end_of_copiers = .;
    }
}
INSERT BEFORE .text;
