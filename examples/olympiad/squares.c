/* A solution to Summing Squares: talus judge squares examples/olympiad/squares.c */
#include <stdio.h>

int main(void)
{
    long long number = 0;
    long long rounds = 0;
    if (scanf("%lld %lld", &number, &rounds) != 2) {
        return 1;
    }
    /* By round 24 every number is in a cycle whose length is 1 or 8. */
    if (rounds > 24) {
        rounds = 24 + rounds % 8;
    }
    for (; rounds > 0; rounds--) {
        long long sum = 0;
        for (; number > 0; number /= 10) {
            sum += (number % 10) * (number % 10);
        }
        number = sum;
    }
    printf("%lld\n", number);
    return 0;
}
