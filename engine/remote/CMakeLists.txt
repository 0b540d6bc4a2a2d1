find_package(Qt6 6.4 REQUIRED COMPONENTS Network)
find_package(Boost REQUIRED) # Thrift's headers include some of Boost's.
pkg_check_modules(thrift REQUIRED IMPORTED_TARGET GLOBAL thrift)
find_program(THRIFT thrift REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
    OUTPUT ${generated}/Gateway.cpp ${generated}/Gateway.h ${generated}/gateway_types.cpp ${generated}/gateway_types.h
    COMMAND ${CMAKE_COMMAND} -E make_directory ${generated}
    COMMAND ${THRIFT} --gen cpp:no_skeleton,moveable_types,no_default_operators -out ${generated}
            ${CMAKE_CURRENT_SOURCE_DIR}/gateway.thrift
    DEPENDS gateway.thrift)
add_library(rowsmith_thrift STATIC ${generated}/Gateway.cpp ${generated}/gateway_types.cpp)
target_include_directories(rowsmith_thrift SYSTEM PUBLIC ${generated})
target_compile_options(rowsmith_thrift PRIVATE -w)
target_link_libraries(rowsmith_thrift PUBLIC PkgConfig::thrift Boost::headers)

rowsmith_library(rowsmith_remote
    FOLDERS . solr
    PUBLIC rowsmith_move
    PRIVATE rowsmith_checks rowsmith_file rowsmith_thrift Qt6::Network Threads::Threads
    PRECOMPILE <fmt/core.h>)
