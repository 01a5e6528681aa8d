add_executable(vbproc_app)
vbproc_target_sources(vbproc_app .)
set_target_properties(vbproc_app PROPERTIES OUTPUT_NAME vbproc)
target_link_libraries(vbproc_app PRIVATE vbproc::vbproc CLI11::CLI11 spdlog::spdlog)
