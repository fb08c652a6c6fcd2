/* Pass the Pigs and other push-your-luck dice games, from a tally to a strategy. */
#ifndef TALUS_PIGS_H
#define TALUS_PIGS_H

#include <talus/pigs/bout.h>
#include <talus/pigs/estimate.h>
#include <talus/pigs/game.h>
#include <talus/pigs/match.h>
#include <talus/pigs/party.h>
#include <talus/pigs/play.h>
#include <talus/pigs/rules.h>
#include <talus/pigs/solitaire.h>
#include <talus/pigs/solve.h>
#include <talus/pigs/strategy.h>
#include <talus/pigs/tally.h>
#include <talus/pigs/uncertainty.h>

#endif
