#include "render/escape.h"

#include "support/testing.h"

/* XML 1.0, section 2.2: U+FFFE and U+FFFF are no characters, but U+FFFD and U+FF21 are.
 */
static void markup_holds_only_what_xml_allows(void **state)
{
    (void)state;
    talus_buffer text = {0};
    talus_add_markup(&text, "\xEF\xBF\xBE<\xEF\xBF\xBF \xEF\xBC\xA1 \xEF\xBF\xBD \xEF");
    assert_string_equal(talus_buffer_text(&text),
                        "\xEF\xBF\xBD&#60;\xEF\xBF\xBD \xEF\xBC\xA1 \xEF\xBF\xBD ?");
    talus_buffer_clear(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markup_holds_only_what_xml_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
