/* Plays rounds for fit_expert.py, which needs millions of them. The program itself never uses this file.
 * It mirrors rummy_lan/bots, name for name; fit_expert.py replays a sample in Python and stops if the two disagree. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef uint64_t Mask;
#define BIT(card) (1ULL << (card))
#define COUNT __builtin_popcountll
#define LAST(mask) (63 - __builtin_clzll(mask))
#define EACH(card, mask) for (Mask card##s = (mask), card; card##s && (card = __builtin_ctzll(card##s), 1); card##s &= card##s - 1)
#define FOR(i, n) for (int i = 0; i < (n); i++)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
enum { TABLE = 26, HAND = 35, FIRST = 48, SECOND = 16, ROW = TABLE + HAND + 3, MELDS = 700 };
enum { DRAW, TAKE, MELD, LAYOFF, DISCARD };
enum { CASUAL, HOARDER, LEARNER, NOVICE };

/* ---- What fit_expert.py fills in ---- */

typedef struct { float w1[TABLE + HAND][FIRST], b1[FIRST], w2[FIRST][SECOND], b2[SECOND], w3[SECOND][3], b3[3]; } Network;
typedef struct { int ace, seats, hand_size, turnovers, meld_before_layoff, discard_to_go_out, one_meld_a_turn, target; } Rules;
typedef struct { int count, grown[MELDS][52], shorts; Mask mask[MELDS], fits[MELDS], short_mask[MELDS], pairs[52][8], homes[52][8]; } Book;
Network network;
float reach[7][60], soon[7][60];
Mask neighbours[52];
static Book books[3], *book;
static Rules rules;

void set_book(int ace, int count, Mask *masks) {
    Book *b = &books[ace];
    int pairs[52] = {0}, homes[52] = {0};
    b->count = count;
    FOR(i, count) {
        b->mask[i] = masks[i];
        if (COUNT(masks[i]) <= 5) b->short_mask[b->shorts++] = masks[i];
        FOR(j, count) if (!(masks[i] & ~masks[j]) && COUNT(masks[j] ^ masks[i]) == 1)
            b->fits[i] |= masks[j] ^ masks[i], b->grown[i][LAST(masks[j] ^ masks[i])] = j;
        if (COUNT(masks[i]) > 3) continue;
        EACH(c, masks[i]) b->pairs[c][pairs[c]++] = masks[i] ^ BIT(c);
        EACH(c, b->fits[i]) b->homes[c][homes[c]++] = masks[i];
    }
}

static int points(int card) { return MIN(card % 13 + 1, 10); }
static int points_in(Mask cards) { int sum = 0; EACH(c, cards) sum += points(c); return sum; }
static Mask neighbours_of(Mask cards) { Mask near = 0; EACH(c, cards) near |= neighbours[c]; return near; }
static float total(const float *chances, Mask cards) { float sum = 0; EACH(c, cards) sum += chances[c]; return sum; }
static float product(const float *chances, Mask cards) { float all = 1; EACH(c, cards) all *= chances[c]; return all; }

/* ---- The rules ---- */

typedef struct {
    Mask hand[6], thrown[6], seen;
    int scores[6], takes[6], melds[18], meld_count, turn, taken, turns, idle, turnovers, moves, ending;
    int melded_now, laid_now, have_melded, laid_earlier, stock_size, pile_size;
    char stock[52], pile[52]; /* the top card is the last of each */
} Round;
typedef struct { int64_t kind, cards, onto; } Move;
static Move *history;

static void note(Round *r, int kind, Mask cards, int onto) { history[r->moves++] = (Move){kind, cards, onto}; }
static int may_lay_off(const Round *r) { return !rules.meld_before_layoff || r->have_melded >> r->turn & 1; }
static Mask fits(const Round *r) { Mask cards = 0; FOR(i, r->meld_count) cards |= book->fits[r->melds[i]]; return cards; }

static void pick_up(Round *r, int kind) {
    int card = kind == TAKE ? r->pile[--r->pile_size] : r->stock[--r->stock_size];
    r->hand[r->turn] |= BIT(card), r->taken = kind == TAKE ? card : -1, r->takes[r->turn] += kind == TAKE;
    note(r, kind, 0, 0);
}

/* Lays the book's `meld`, as a new one if `onto` is 0. False, with the round unchanged, if that is refused. */
static int lay(Round *r, int meld, int onto) {
    if (onto ? !may_lay_off(r) : r->melded_now && rules.one_meld_a_turn) return 0;
    Round after = *r;
    Mask cards = book->mask[meld] & r->hand[r->turn], left = after.hand[r->turn] ^= cards;
    after.melds[onto ? onto - 1 : after.meld_count++] = meld;
    if (!onto) after.melded_now = 1, after.have_melded |= 1 << r->turn;
    if (!left && rules.discard_to_go_out) return 0;
    if (r->taken >= 0 && left == BIT(r->taken) && (rules.discard_to_go_out || !(fits(&after) & left))) return 0;
    after.seen |= cards, after.laid_now = 1, after.ending = !left;
    note(&after, onto ? LAYOFF : MELD, cards, onto);
    *r = after;
    return 1;
}

static void discard(Round *r, int card) {
    note(r, DISCARD, BIT(card), 0);
    r->hand[r->turn] ^= BIT(card), r->seen |= BIT(card), r->thrown[r->turn] |= BIT(card), r->pile[r->pile_size++] = card;
    if (!r->hand[r->turn]) { r->ending = 1; return; }
    r->laid_earlier |= r->laid_now << r->turn, r->idle = r->laid_now ? 0 : r->idle + 1;
    r->turn = (r->turn + 1) % rules.seats, r->turns++, r->melded_now = r->laid_now = 0;
    if (r->idle >= 25 * rules.seats || (!r->stock_size && r->turnovers == rules.turnovers)) r->ending = -1;
    if (r->stock_size) return;
    for (int i = r->pile_size - 2; i >= 0; i--) r->stock[r->stock_size++] = r->pile[i];
    r->pile[0] = card, r->pile_size = 1, r->turnovers++;
}

static int within(Mask hand, int *found) {
    int count = 0;
    FOR(i, book->count) if (!(book->mask[i] & ~hand)) found[count++] = i;
    return count;
}

/* Plays the way out, if there is one. Melds come first, from the book's `from` on. */
static int go_out(Round *r, int from) {
    Mask hand = r->hand[r->turn], reached = 0;
    if (COUNT(hand) == 1 && LAST(hand) != r->taken) discard(r, LAST(hand));
    if (r->ending) return 1;
    int held[200], count = within(hand, held);
    FOR(i, count) reached |= book->mask[held[i]];
    FOR(i, r->meld_count) for (int m = r->melds[i]; book->fits[m] & hand; m = book->grown[m][LAST(book->fits[m] & hand)])
        reached |= book->fits[m] & hand;
    if (COUNT(hand & ~reached) > 1) return 0;
    Round after;
    FOR(i, count) if (held[i] >= from && lay((after = *r, &after), held[i], 0) && go_out(&after, held[i])) return *r = after, 1;
    FOR(i, r->meld_count) EACH(c, book->fits[r->melds[i]] & hand)
        if (lay((after = *r, &after), book->grown[r->melds[i]][c], i + 1) && go_out(&after, MELDS)) return *r = after, 1;
    return 0;
}

static int go_out_after(Round *r, int kind) {
    Round after = *r;
    pick_up(&after, kind);
    return go_out(&after, 0) && (*r = after, 1);
}

/* ---- casual.py ---- */

static Mask best_melds(Mask hand, const int *held, int count, int *first) {
    Mask best = 0;
    int ignored;
    FOR(i, count) if (!(book->mask[held[i]] & ~hand)) {
        Mask meld = book->mask[held[i]], cards = meld | best_melds(hand ^ meld, held + i + 1, count - i - 1, &ignored);
        if (points_in(cards) > points_in(best)) best = cards, *first = held[i];
    }
    return best;
}

static Mask layable(const Round *r, Mask hand) {
    int held[200], first;
    Mask cards = best_melds(hand, held, within(hand, held), &first);
    return cards || may_lay_off(r) ? cards | (fits(r) & hand) : cards;
}

static int next_lay(Round *r) {
    int held[200], first;
    Mask hand = r->hand[r->turn];
    if (best_melds(hand, held, within(hand, held), &first) && lay(r, first, 0)) return 1;
    FOR(i, r->meld_count) EACH(c, book->fits[r->melds[i]] & hand) if (lay(r, book->grown[r->melds[i]][c], i + 1)) return 1;
    return 0;
}

static void casual_turn(Round *r, int hoards) {
    if (go_out_after(r, TAKE)) return;
    Mask hand = r->hand[r->turn], on_table = 0;
    pick_up(r, COUNT(layable(r, hand | BIT(r->pile[r->pile_size - 1]))) > COUNT(layable(r, hand)) ? TAKE : DRAW);
    if (go_out(r, 0)) return;
    while (!hoards && next_lay(r)) {}
    FOR(i, r->meld_count) on_table |= book->mask[r->melds[i]];
    Mask kept = layable(r, hand = r->hand[r->turn]);
    float least = 1e9;
    int choice = 0;
    EACH(c, hand) if ((int)c != r->taken) {
        int outs = 0;
        for (Mask *pair = book->pairs[c]; *pair; pair++) outs += COUNT(*pair & hand & ~kept) == 1 && !(*pair & on_table);
        float wish = 100 * (int)(kept >> c & 1) + 20 * MIN(outs, 2) - points(c) + drand48();
        if (wish < least) least = wish, choice = c;
    }
    discard(r, choice);
}

/* ---- odds.py ---- */

typedef struct {
    float coming[52], soon[52], with_next[52], with_rival[52], turns_each;
    Mask known[6], all_known, unseen;
    int following, previous, in_hands;
} Odds;

static void find_odds(const Round *r, Odds *o) {
    int seats = rules.seats, me = r->turn, hidden[6], again = r->turnovers != rules.turnovers;
    *o = (Odds){.following = (me + 1) % seats, .previous = (me + seats - 1) % seats, .turns_each = r->turns / (float)seats};
    FOR(s, seats) {
        o->all_known |= o->known[s] = s == me ? r->hand[s] : r->hand[s] & r->seen;
        o->in_hands += hidden[s] = COUNT(r->hand[s] ^ o->known[s]);
    }
    o->unseen = (BIT(52) - 1) & ~r->seen & ~o->all_known;
    int stock = r->turnovers ? 0 : r->stock_size;
    float offered = hidden[o->previous] * (0.06 + 0.34 * powf(0.8, o->turns_each));
    FOR(i, stock) offered += reach[seats][i];
    Mask suspect = neighbours_of(o->all_known ^ r->hand[me]);
    Mask liked = neighbours_of(o->known[o->following]), spurned = neighbours_of(r->thrown[o->following]);
    EACH(c, o->unseen) {
        float places = stock + o->in_hands * (suspect >> c & 1 ? 2.5 : 1);
        o->coming[c] = offered / places + reach[seats][r->stock_size + r->pile_size] * 0.3 * again;
        o->with_next[c] = MIN(hidden[o->following] / places * (liked >> c & 1 ? 2.5 : spurned >> c & 1 ? 0.5 : 1), 1);
        o->with_rival[c] = 0.3;
    }
    for (int i = stock; i < r->stock_size + again * r->pile_size; i++) {
        int c = i < r->stock_size ? r->stock[r->stock_size - 1 - i] : r->pile[i - r->stock_size];
        o->coming[c] = reach[seats][i], o->soon[c] = soon[seats][i], o->with_rival[c] = MIN(reach[seats][i], 0.3);
    }
    FOR(s, seats) if (s != me) EACH(c, o->known[s])
        o->coming[c] = s == o->previous ? 0.08 : 0.01, o->with_next[c] = s == o->following, o->with_rival[c] = 1;
}

/* ---- routes.py. `used` numbers the hand's cards from 0, so that it can index `slot`. ---- */

typedef struct { int used; float chance; Mask needed; } Route;
typedef struct { int count; uint16_t slot[2048]; Route at[2048]; } Routes;
typedef struct {
    Mask hand, ready[200], wanted[11][6];
    int ready_count;
    float chances[11][6], promise[11], home[11];
    Routes threes;
} Outlook;
static Routes melded[12], lay_offs[12], joined;
static int is_melded[12];

static int place(Mask hand, int card) { return COUNT(hand & (BIT(card) - 1)); }
static int places(Mask hand, Mask cards) { int used = 0; EACH(c, cards) used |= 1 << place(hand, c); return used; }

static void add(Routes *routes, int used, float chance, Mask needed) {
    int i = routes->slot[used];
    if (i >= routes->count || routes->at[i].used != used) routes->at[routes->slot[used] = i = routes->count++] = (Route){used};
    routes->at[i].chance += chance, routes->at[i].needed |= needed;
}

static void join(const Route *first, int count, const Routes *second, int least, Routes *into, float share) {
    for (const Route *a = first; a < first + count; a++) for (const Route *b = second->at; b < second->at + second->count; b++)
        if (!(a->used & b->used) && COUNT(a->used | b->used) >= least)
            add(into, a->used | b->used, a->chance * b->chance * share, a->needed | b->needed);
}

static Routes *in_melds(int size) {
    static const int splits[12][3] = {[6] = {3}, {3}, {3, 4}, {3, 4}, {3, 5}, {3}};
    if (!is_melded[size]++) for (const int *part = splits[size]; *part; part++)
        join(melded[*part].at, melded[*part].count, in_melds(size - *part), size - 5, &melded[size], size == 2 * *part ? 0.5 : 1);
    return &melded[size];
}

static void find_lay_offs(const Round *r, const float *coming, int most, Outlook *o) {
    FOR(i, r->meld_count) EACH(first, book->fits[r->melds[i]]) {
        Route chains[13];
        int length = 0, meld = r->melds[i];
        for (Mask next = BIT(first); next; next = book->fits[meld] & ~book->fits[r->melds[i]]) {
            meld = book->grown[meld][LAST(next)];
            Mask cards = book->mask[meld] ^ book->mask[r->melds[i]], needed = cards & ~o->hand;
            if (!product(coming, needed) || COUNT(needed) > 2) break;
            if (!needed) o->ready[o->ready_count++] = cards;
            chains[length++] = (Route){places(o->hand, cards ^ needed), product(coming, needed), needed};
        }
        for (int count = most; count; count--) FOR(j, MIN(length, count))
            join(&chains[j], 1, &lay_offs[count - j - 1], count - 3, &lay_offs[count], 1);
    }
}

static void find_routes(const Round *r, const float *coming, Outlook *o) {
    Mask hand = o->hand = r->hand[r->turn];
    int kept = COUNT(hand) - 1;
    FOR(i, 12) melded[i].count = lay_offs[i].count = is_melded[i] = 0;
    add(&melded[0], 0, 1, 0), add(&lay_offs[0], 0, 1, 0);
    o->ready_count = 0, memset(o->chances, 0, sizeof o->chances), memset(o->wanted, 0, sizeof o->wanted);
    FOR(i, book->shorts) {
        Mask meld = book->short_mask[i], needed = meld & ~hand;
        if (COUNT(needed) > 2 || !product(coming, needed)) continue;
        if (!needed) o->ready[o->ready_count++] = meld;
        add(&melded[COUNT(meld)], places(hand, meld & hand), product(coming, needed), needed);
    }
    memcpy(o->threes.at, melded[3].at, (o->threes.count = melded[3].count) * sizeof(Route));
    find_lay_offs(r, coming, kept, o);
    for (int size = kept; size <= kept + ((kept == 2 || kept == 5) && !rules.discard_to_go_out); size++) {
        joined.count = 0;
        FOR(count, size == kept ? kept + 1 : 1) if (lay_offs[count].count)
            join(lay_offs[count].at, lay_offs[count].count, in_melds(size - count), size - 5, &joined, 1);
        for (Route *route = joined.at; route < joined.at + joined.count; route++) {
            int need = MAX(size - COUNT(route->used), 1);
            EACH(spare, (BIT(kept + 1) - 1) & ~route->used)
                o->chances[spare][need] += route->chance, o->wanted[spare][need] |= route->needed;
        }
    }
    FOR(i, kept + 1) o->promise[i] = 1e-6 + total(o->chances[i], 63);
}

/* ---- features.py ---- */

static void table_features(const Round *r, const Odds *o, float *out) {
    int seats = rules.seats, least = 99, sum = 0, ones = 0, twos = 0, to_improve = 99, holding = 0, takes = 0, most = 0;
    FOR(s, seats) if (s != r->turn) {
        int size = COUNT(r->hand[s]);
        least = MIN(least, size), sum += size, ones += size == 1, twos += size == 2;
        to_improve = MIN(to_improve, size - COUNT(o->known[s] & fits(r)));
        if (!(r->laid_earlier >> s & 1)) holding++, takes += MIN(r->takes[s], 5), most = MAX(most, MIN(r->takes[s], 5));
    }
    Mask known = o->all_known ^ r->hand[r->turn];
    float held = points_in(known) + points_in(o->unseen) / (float)MAX(COUNT(o->unseen), 1) * o->in_hands;
    float features[TABLE] = {
        seats == 2, 4. / seats - 1, seats > 4, rules.meld_before_layoff, rules.turnovers < 0, rules.discard_to_go_out,
        rules.one_meld_a_turn, r->turnovers > 0, r->stock_size / 12. - 1,
        (r->turnovers == rules.turnovers) * 2 / (1 + r->stock_size / (float)seats), logf(1 + MIN(o->turns_each, 25)) - 1.5,
        MIN(r->idle / (float)seats, 12) / 4, least / 3. - 1.5, COUNT(r->hand[o->following]) / 3. - 1.5,
        COUNT(r->hand[o->previous]) / 3. - 1.5, sum / 8. - 2, ones, twos, to_improve <= 1, holding / (seats - 1.), takes / 3.,
        most / 2., COUNT(known) / 4., logf(held + 5) - 4.3, MIN(r->takes[o->following], 5) / 2., COUNT(o->known[o->following]) / 2.};
    memcpy(out, features, sizeof features);
}

static void look_at_hand(const Round *r, const Odds *o, Outlook *h) {
    find_routes(r, o->coming, h);
    EACH(c, h->hand) {
        float chance = 0;
        for (Mask *home = book->homes[c]; *home; home++) chance += product(o->with_rival, *home);
        FOR(i, r->meld_count) {
            Mask bridge = book->fits[r->melds[i]] & neighbours[c] & ~h->hand;
            if (bridge) chance += o->with_rival[LAST(bridge)] * (book->fits[book->grown[r->melds[i]][LAST(bridge)]] >> c & 1);
        }
        h->home[place(h->hand, c)] = MIN(chance, 0.6);
    }
}

static void without(const Round *r, const Odds *o, const Outlook *h, int card, int discarding, float *out) {
    Mask ready = 0, open = fits(r) & ~h->hand;
    FOR(i, h->ready_count) if (!(h->ready[i] & BIT(card))) ready |= h->ready[i];
    Mask loose = h->hand & ~ready & ~BIT(card);
    int kept = COUNT(h->hand) - 1, loose_places = places(h->hand, loose);
    const float *chances = h->chances[place(h->hand, card)] + 1;
    const Mask *wanted = h->wanted[place(h->hand, card)] + 1;
    float pairs = 0, singles = 0, least_home = loose ? 1 : 0, gift = 0, outs = total(o->coming, wanted[0]);
    FOR(i, h->threes.count) if (!(h->threes.at[i].used & ~loose_places))
        *(COUNT(h->threes.at[i].used) > 1 ? &pairs : &singles) += h->threes.at[i].chance;
    EACH(i, loose_places) least_home = MIN(least_home, h->home[i]);
    for (Mask *pair = book->pairs[card]; *pair; pair++) gift += product(o->with_next, *pair);
    Mask nearest = wanted[0] ? wanted[0] : wanted[1] ? wanted[1] : wanted[2];
    float all_nearest = total(o->coming, nearest) + 0.01;
    float features[HAND] = {
        !(r->laid_now || r->laid_earlier >> r->turn & 1), may_lay_off(r), kept / 3. - 1.5, kept == 1, kept == 2, r->meld_count / 2.,
        total(o->with_rival, open), total(o->coming, open) * 3, logf(total(chances, 31) + 1e-4) / 2 + 1.5, outs * 3, sqrtf(outs) * 2,
        sqrtf(chances[1]) * 2, sqrtf(chances[2]) * 4, sqrtf(chances[3] + chances[4]) * 6, total(o->coming, wanted[1] & ~wanted[0]),
        total(o->coming, wanted[2] & ~wanted[1] & ~wanted[0]) / 2, COUNT(ready) / 3., COUNT(loose) / 3. - 1, COUNT(loose) == 1,
        pairs * 2, singles * 4, total(h->home, loose_places) * 2, least_home * 4, points_in(h->hand ^ BIT(card)) / 20. - 1.5,
        points_in(loose) / 15. - 1, total(o->soon, wanted[0]) * 3, total(o->soon, wanted[1] & ~wanted[0]),
        total(o->coming, nearest & neighbours_of(r->thrown[o->previous])) / all_nearest,
        total(o->coming, nearest & neighbours_of(o->known[o->previous])) / all_nearest,
        0, sqrtf(MIN(gift, 1)) * 2, fits(r) >> card & 1, MIN(COUNT(neighbours[card] & o->known[o->following]), 2),
        !!(neighbours[card] & r->thrown[o->following]), points(card) / 5. - 1.3};
    if (!discarding) FOR(i, 6) features[HAND - 6 + i] = !i;
    memcpy(out, features, sizeof features);
}

/* ---- network.py and stakes.py ---- */

static double strength(int is_me, double score) {
    if (rules.target) return pow(MAX(rules.target - score, 0) + 280, -3.3) * (is_me ? 3 : 1);
    return score / 70 > -3 ? exp(MIN(score / 70, 20)) : exp(-3) / (-2 - score / 70);
}

static double worth(const Round *r, const float *features) {
    float first[FIRST], second[SECOND], out[3];
    memcpy(first, network.b1, sizeof first), memcpy(second, network.b2, sizeof second), memcpy(out, network.b3, sizeof out);
    FOR(i, TABLE + HAND) FOR(j, FIRST) first[j] += features[i] * network.w1[i][j];
    FOR(i, FIRST) FOR(j, SECOND) second[j] += MAX(first[i], 0) * network.w2[i][j];
    FOR(i, SECOND) FOR(j, 3) out[j] += MAX(second[i], 0) * network.w3[i][j];
    double chance = 1 / (1 + exp(-out[0])), strengths[6], all = 0, expected = 0, top = 0;
    if (!rules.target) FOR(s, rules.seats) top = MAX(top, r->scores[s]);
    FOR(s, rules.seats) all += strengths[s] = strength(s == r->turn, r->scores[s] - top);
    FOR(s, rules.seats) {
        int is_me = s == r->turn;
        double gain = 60 * expf(out[2 - is_me]), score = r->scores[s] + gain, after = strength(is_me, score - top);
        double share = (is_me ? after : strengths[r->turn]) / (all - strengths[s] + after);
        double ends = rules.target ? 1 / (1 + exp(MIN((rules.target - score) / (0.3 * gain + 1), 50))) : 0;
        expected += (is_me ? chance : (1 - chance) / (rules.seats - 1)) * (ends * is_me + (1 - ends) * share);
    }
    return expected;
}

/* ---- expert.py, with some exploring ---- */

typedef struct { int pick_up, lays, card; double worth; float features[TABLE + HAND]; } Option;
static Option options[20];
static int option_count;

static void offer(const Round *r, const Odds *o, const Outlook *h, Option option) {
    without(r, o, h, option.card < 0 ? r->taken : option.card, option.card >= 0, option.features + TABLE);
    option.worth = worth(r, option.features);
    options[option_count++] = option;
}

static void offer_discards(const Round *r, const Odds *o, const Outlook *h, Option option) {
    Mask left = r->taken < 0 ? h->hand : h->hand & ~BIT(r->taken);
    float best = 0;
    for (int n = 0; n < 4 && left; n++, left ^= BIT(option.card)) {
        float promise = 0;
        EACH(c, left) if (h->promise[place(h->hand, c)] > promise) promise = h->promise[place(h->hand, option.card = c)];
        best = MAX(best, promise);
        if (COUNT(h->hand) <= 4 || promise >= 0.55 * best) offer(r, o, h, option);
    }
}

static void judge(Round r, int kind) {
    static Outlook held, rest;
    Odds odds;
    Option option = {DRAW, 0, -1};
    if (kind >= 0) pick_up(&r, kind);
    find_odds(&r, &odds), table_features(&r, &odds, option.features), look_at_hand(&r, &odds, &held);
    if (kind == TAKE) {
        if (!r.turnovers) offer(&r, &odds, &held, option);
        float best = 0;
        FOR(i, COUNT(held.hand)) best = MAX(best, held.promise[i]);
        if (best <= 1.1 * held.promise[place(held.hand, r.taken)]) return;
    }
    Round laid = r;
    option.pick_up = kind;
    while (next_lay(&laid)) option.lays = 1;
    if (option.lays) look_at_hand(&laid, &odds, &rest), offer_discards(&laid, &odds, &rest, option);
    option.lays = 0;
    if (!(rules.one_meld_a_turn && laid.melded_now)) offer_discards(&r, &odds, &held, option);
}

/* Plays one of the options, and adds its row: the features, then the seat, whether it explored, and the move number. */
static float *decide(Round *r, int style, float explores, float *row) {
    if (style == NOVICE) FOR(i, option_count) /* until the network knows anything, keep the hand with the most promise */
        options[i].worth = options[i].features[TABLE + 8] + 0.3 * (options[i].pick_up == DRAW) + options[i].lays * (r->turn % 3 ? -0.5 : 0.5);
    Option *greedy = options, *choice;
    FOR(i, option_count) if (options[i].worth > greedy->worth) greedy = &options[i];
    choice = drand48() < explores ? &options[lrand48() % option_count] : greedy;
    memcpy(row, choice->features, sizeof choice->features);
    row[ROW - 3] = r->turn, row[ROW - 2] = choice != greedy, row[ROW - 1] = r->moves;
    if (choice->pick_up >= 0) pick_up(r, choice->pick_up);
    while (choice->lays && next_lay(r)) {}
    if (choice->card >= 0) discard(r, choice->card);
    return row + ROW;
}

static float *expert_turn(Round *r, int style, float explores, float *row) {
    if (go_out_after(r, TAKE) || (r->turnovers && go_out_after(r, DRAW))) return row;
    int turns = r->turns;
    option_count = 0;
    if (r->turnovers) judge(*r, DRAW);
    judge(*r, TAKE);
    row = decide(r, style, explores, row);
    if (r->turns != turns || r->ending || go_out(r, 0)) return row;
    option_count = 0;
    judge(*r, -1);
    return decide(r, style, explores, row);
}

/* Plays one round. `result` gets the winner (or -1), the points, and the numbers of rows and of moves. */
void play(Rules *table, int *styles, int *scores, int dealer, long seed, float explores, char *deck, float *rows, Move *moves, int *result) {
    rules = *table, book = &books[rules.ace], history = moves;
    srand48(seed);
    FOR(i, 52) { int j = lrand48() % (i + 1); deck[i] = deck[j], deck[j] = i; }
    int dealt = rules.seats * rules.hand_size, held = 0;
    Round r = {.turn = (dealer + 1) % rules.seats, .pile = {deck[dealt]}, .pile_size = 1, .seen = BIT(deck[dealt])};
    FOR(i, dealt) r.hand[(dealer + 1 + i) % rules.seats] |= BIT(deck[i]);
    for (int i = 51; i > dealt; i--) r.stock[r.stock_size++] = deck[i];
    FOR(s, rules.seats) r.scores[s] = scores[s];
    float *row = rows;
    while (!r.ending) {
        if (styles[r.turn] >= LEARNER) row = expert_turn(&r, styles[r.turn], explores, row);
        else casual_turn(&r, styles[r.turn] == HOARDER);
    }
    FOR(s, rules.seats) held += points_in(r.hand[s]);
    result[0] = r.ending > 0 ? r.turn : -1, result[1] = r.ending > 0 ? held * (2 - (r.laid_earlier >> r.turn & 1)) : 0;
    result[2] = (row - rows) / ROW, result[3] = r.moves;
}
