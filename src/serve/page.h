/* The page's own files, compiled in from web/. */
#ifndef TALUS_SERVE_PAGE_H
#define TALUS_SERVE_PAGE_H

#include "serve/exchange.h"

void talus_send_page_file(talus_exchange *exchange);

#endif
