# talus answers from its command table; where it has nothing to offer, files are.
function __talus_offers
    set -l words (commandline --tokenize --cut-at-cursor --current-process)
    set -l typed (commandline --current-token)
    talus --complete $words[2..] "$typed" | string match --entire --regex .
end
complete --command talus --condition '__talus_offers >/dev/null' --no-files --arguments '(__talus_offers)'
