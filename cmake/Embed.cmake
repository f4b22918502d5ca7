# Writes OUTPUT, a source that defines lt::embedded_files(). LIST is a file of `name=path` lines.
# The assembler's .incbin takes any bytes and costs no compile time, unlike an array literal.
file(STRINGS ${LIST} entries)
set(index 0)
foreach(entry IN LISTS entries)
  string(REGEX MATCH "^([^=]+)=(.+)$" matched "${entry}")
  file(SIZE "${CMAKE_MATCH_2}" size)
  file(SHA1 "${CMAKE_MATCH_2}" sum)
  string(APPEND blobs
    "// ${sum}\n"
    "asm(R\"(.pushsection .rodata\nlt_embedded_${index}: .incbin \"${CMAKE_MATCH_2}\"\n.popsection)\");\n"
    "extern \"C\" [[gnu::visibility(\"hidden\")]] const char lt_embedded_${index}[];\n")
  string(APPEND table "  {\"${CMAKE_MATCH_1}\", {lt_embedded_${index}, ${size}}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT}
  "#include \"base/embedded.hpp\"\n${blobs}"
  "static const lt::EmbeddedFile k_files[] = {\n${table}};\n"
  "std::span<const lt::EmbeddedFile> lt::embedded_files() { return k_files; }\n")
