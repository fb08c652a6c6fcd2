#!/bin/sh
# write_page.sh WEB TREE: prints the page in WEB as one file, with the engine in TREE inside it.
set -eu
web=$1
tree=$2

# A picture becomes a data: address, and one whose parts are named is put in the page itself.
sprites=
: >"$tree/pictures.sed"
for picture in "$web"/*.svg; do
    name=$(basename "$picture")
    if grep -rqF "/$name#" "$web"; then
        sprites="$sprites $name"
        echo "s|/$name#|#|g"
    else
        echo "s|/$name|data:image/svg+xml;base64,$(base64 -w 0 "$picture")|g"
    fi >>"$tree/pictures.sed"
done

esbuild "$web/js/main.js" --bundle --format=esm --target=es2022 --log-level=warning \
    --outfile="$tree/bundle.js"
# The hash covers all that stands between the tags.
{ echo && sed -f "$tree/pictures.sed" "$tree/bundle.js"; } >"$tree/page.js"
hash=$(sha256sum <"$tree/page.js" | cut -c 1-64 | tr a-f A-F | basenc -d --base16 | base64)

# The browser itself then sees to it that nothing leaves the computer.
policy="default-src 'none'; script-src 'sha256-$hash' 'wasm-unsafe-eval'; worker-src blob:"
policy="$policy; style-src 'unsafe-inline'; img-src data: blob:; base-uri 'none'; form-action 'none'"

write_ending() {
    for name in $sprites; do
        echo '<div aria-hidden="true" style="position: absolute; width: 0; height: 0; overflow: hidden">'
        sed '/^<?xml/d' "$web/$name"
        echo '</div>'
    done
    echo '<footer style="margin: 1rem"><details><summary>Licences</summary>'
    echo '<pre style="white-space: pre-wrap; overflow-wrap: anywhere">'
    sed 's/&/\&amp;/g; s/</\&lt;/g' "$tree/notices/NOTICES.txt" | tr -d '\f'
    echo '</pre></details></footer>'
    echo '<script type="text/plain" id="worker">'
    cat "$tree/engine.js" "$web/js/local/worker.js" | sed 's|<\(/\?script\)|\\x3c\1|g; s|<!--|\\x3c!--|g'
    echo '</script>'
    printf '<script type="text/plain" id="engine">'
    gzip -9n <"$tree/engine.wasm" | base64 -w 0
    printf '</script>\n<script type="module">'
    cat "$tree/page.js"
    echo '</script>'
}

sed -f "$tree/pictures.sed" "$web/index.html" | while IFS= read -r line; do
    case $line in
    *'<meta charset'*)
        printf '%s\n<meta http-equiv="Content-Security-Policy" content="%s" />\n' "$line" "$policy"
        ;;
    *'rel="stylesheet"'*)
        sheet=${line#*href=\"}
        echo '<style>' && sed -f "$tree/pictures.sed" "$web${sheet%%\"*}" && echo '</style>'
        ;;
    *'<script '* | *'rel="modulepreload"'*) ;;
    *'</body>'*) write_ending && printf '%s\n' "$line" ;;
    *) printf '%s\n' "$line" ;;
    esac
done
