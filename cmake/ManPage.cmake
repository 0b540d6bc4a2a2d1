# Makes the manual page from the program's own help, so that the two cannot differ.
function(rowsmith_man_page program version page)
    function(help_of result)
        execute_process(COMMAND ${program} ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
        string(REPLACE "\\" "\\e" text "${text}")
        string(REPLACE "-" "\\-" text "${text}")
        string(REPLACE "\n" "\n\\&" text "${text}")
        set(${result} ".nf\n${text}\n.fi\n" PARENT_SCOPE)
    endfunction()

    help_of(overview)
    file(WRITE ${page} ".TH ROWSMITH 1 \"\" \"Rowsmith ${version}\"\n"
        ".SH NAME\nrowsmith \\- design HBase tables for a relational database\n"
        ".SH DESCRIPTION\n${overview}.SH COMMANDS\n")
    string(REGEX MATCHALL "&  [a-z][^ ]*" commands "${overview}")
    list(TRANSFORM commands REPLACE "[& \\]" "")
    foreach(command ${commands})
        help_of(text ${command})
        file(APPEND ${page} ".SS ${command}\n${text}")
    endforeach()
    execute_process(COMMAND gzip -9nf ${page} COMMAND_ERROR_IS_FATAL ANY)
endfunction()
