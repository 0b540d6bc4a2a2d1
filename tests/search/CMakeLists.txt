find_package(Qt6 6.4 REQUIRED COMPONENTS Network)
# The shared precompiled header holds only under its own macros.
set_target_properties(Qt6::Network PROPERTIES INTERFACE_COMPILE_DEFINITIONS "")
rowsmith_tests(test_support rowsmith_remote Qt6::Network)
