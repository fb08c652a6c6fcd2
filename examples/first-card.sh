#!/bin/sh
# The smallest outside player for `talus hearts match`: it takes the first choice offered.
while read -r word first _ rest; do
    case $word in
    hearts) echo "ready first-card" ;;
    rules\?) echo ok ;;
    deal) hand=$rest ;;
    pass\?) echo "pass $(echo "$hand" | cut -d ' ' -f 1-3)" ;;
    play\?) echo "play $first" ;;
    moon\?) echo "moon others" ;;
    quit) exit ;;
    esac
done
