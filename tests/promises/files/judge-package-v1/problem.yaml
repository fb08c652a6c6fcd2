# Written by talus, with cases from seed 2009.
problem_format_version: 2023-07-draft
type: pass-fail
name: A Friend in Deed
uuid: 8d5bae92-2aed-4643-8664-d4d997efb4c5
source: After the British Informatics Olympiad final, 2009
limits:
  time_limit: 2
  memory: 256
  output: 64
