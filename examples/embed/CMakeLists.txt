cmake_minimum_required(VERSION 3.18)
project(talus_examples C)
find_package(talus REQUIRED)

foreach(example custom_dice new_ruleset)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE talus::talus)
endforeach()
