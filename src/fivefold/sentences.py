"""The catalogue of what fivefold tells a user, by code, with each front's remedy beside it.

A sentence names no flag, command or button, since every front shows it. Sentences and the command line's remedies are
formatted with the note's values. `code.case` is another way to say `code`, and has that code and its remedies.
"""

from typing import NamedTuple


class Link(NamedTuple):
    text: str
    href: str


class Sentence(NamedTuple):
    text: str
    cli: str = ""
    page: str | Link = ""


class Reason(NamedTuple):
    """Why a guess was good or poor."""

    text: str
    discreet: str = ""  # In place of a text that names another word or gives away a letter.


SYNC = "Run `fivefold history sync`."
GO_ON = "The same command goes on from there."
GET_HISTORY = Link("Get the past answers", "#/setup")

SENTENCES = {
    # Rows and words
    "contradictory_pattern": Sentence("The pattern contradicts itself: {cause}."),
    "false_equation": Sentence("{word} is not a true equation."),
    "fix": Sentence("Should the {letter} at letter {place} of row {fix_row} be {colour}?"),
    "fix.unknown": Sentence("Check the words and colours."),
    "impossible_colours": Sentence(
        "Row {row}: no word can give {word} these colours, because the yellow {letter} has no other place to go. "
        "Should it be green or grey?"
    ),
    "impossible_colours.order": Sentence(
        "Row {row}: no word can give {word} these colours, because yellow goes to the first spare {letter}, not a "
        "later one."
    ),
    "needs_board_colours": Sentence(
        "{word} needs its colours on each board.",
        cli="Write them as in {example} If you know the answers, give them with --hidden.",
    ),
    "needs_tree": Sentence("{wanted} is for Wordle, not for {game}."),
    "no_openers": Sentence("Openers cannot be ranked for {game}.", cli="`fivefold suggest` gives its first move."),
    "no_word_fits": Sentence("None of the {words:,} accepted words fits rows 1 to {row}."),
    "no_word_fits.first_row": Sentence("None of the {words:,} accepted words fits row 1."),
    "not_a_word": Sentence("{text} is not a word: only letters are allowed, or only digits and + - * / =."),
    "other_colours": Sentence("Row {row}: the answers give {word} other colours."),
    "pattern_length": Sentence(
        "{pattern} has {places}, and words here have {length} letters.",
        cli="For another length, add --model english-4, english-6 or english-7.",
    ),
    "recovery_refused": Sentence(
        "No answer of {model} fits these rows, though other accepted words do ({words:,}).",
        cli="`--recovery frequency` would consider them.",
    ),
    "rows_clash": Sentence("Rows {other_row} and {row} contradict each other: {how}."),
    "several_boards": Sentence("{text} has colours for several boards.", cli="Name the game, as in --game quordle."),
    "several_words": Sentence(
        "{text} is a list of words, not a row.", cli="Known answers go in --hidden {words} with the guesses after it."
    ),
    "too_many_rows": Sentence(
        "There are {rows} rows, but the game allows {limit}.",
        cli="--max-guesses raises that.",
        page="Open a row to remove it.",
    ),
    "unknown_word": Sentence("{word} is not one of the {words:,} accepted words."),
    "widened": Sentence("No answer of {model} fits, so the advice widens to every accepted word, {how}."),
    # Advice
    "book": Sentence("The opener is from the book{of}{proof}."),
    "book_gap": Sentence(
        "The history has a gap, from {first} to {last}, which would make the book wrong.",
        cli="Fill it with `fivefold history sync`, or pass --allow-gaps.",
    ),
    "book_outdated": Sentence(
        "The book{of} was made by a release that advised otherwise, so its replies are worked out afresh.",
        cli="`fivefold book build` makes it again.",
    ),
    "coverage": Sentence("The search covers the likeliest words: {share} of the probability.{proven}"),
    "cut_short": Sentence("The search was stopped, so this is the best that it had found."),
    "day_missing": Sentence(
        "The history has no answer for {day}.",
        cli="Run `fivefold history sync`, or `history import`.",
        page=GET_HISTORY,
    ),
    "few_places": Sentence(
        "Trap: hard mode must keep {pattern}, which leaves few places to test letters in. With {turns} left, the "
        "chance of losing is {chance} even with the best guess."
    ),
    "illegal_row": Sentence("Row {row} was not legal in {mode} mode: {reason}."),
    "left_policy": Sentence("The game has left the saved policy, so this is ordinary advice."),
    "needs_colours": Sentence("{word} needs its colours.", cli="Write them as in crane:..y.g"),
    "not_past": Sentence("Only past puzzles can be played here, so that none is spoiled.", cli="Try --date yesterday."),
    "opener_day": Sentence("The opener is chosen every {days} days; its value is as of {day}."),
    "policy": Sentence("This is the saved policy's move. It finishes by guess {turn}."),
    "policy_misfit": Sentence("{file} cannot be followed here: {reason}."),
    "protects": Sentence(
        "{quicker} is {guesses:.3f} guesses quicker than {word}, but would lose {words}, which {word} saves."
    ),
    "safer": Sentence(
        "{quicker} is {guesses:.3f} guesses quicker than {word}, but leaves less room for a hard finish."
    ),
    "shortlist": Sentence(
        "This is the best of a shortlist.", cli="--seconds, or `book build --prove`, may prove it best."
    ),
    "too_large": Sentence(
        "{words:,} words are too many to search. Until fewer are left, guesses are ranked by entropy."
    ),
    "top_cut": Sentence("Only the best {count} are listed, because the others could not be proven."),
    "trap": Sentence(
        "Trap: {words} words fit {pattern}, and hard mode can try only one a turn. With {turns} left, the chance "
        "of losing is {chance}."
    ),
    "trap_ahead": Sentence(
        "Trap ahead: {words} words fit {pattern}, and hard mode could try only one a turn. Play one of them now, "
        "and the chance of losing is at least {chance}."
    ),
    "trap_ahead.best": Sentence(
        "Trap ahead: {words} words fit {pattern}, and hard mode could try only one a turn. Play one of them now, "
        "and the chance of losing is at least {chance}. With the best guess it is {best}."
    ),
    # Openers and strategies
    "best_found": Sentence("Extra guesses are against {words}, the best found."),
    "listed_answers": Sentence("Any word can be the answer under {model}, so this keeps to the bundled answer lists."),
    "lossless": Sentence("The proof ranks the strategies that lose no game."),
    "more_remarks": Sentence("There are {count:,} more remarks like these."),
    "opener_dropped": Sentence("{word} could not be played, so the solver took over there."),
    "openers_coverage": Sentence("The searched figures are for the likeliest words: {share} of the probability."),
    "openers_unproven": Sentence(
        "Not every opening was tried.", cli="Add --exact to try them all, which takes minutes or more."
    ),
    "sampled_games": Sentence("These are estimates from {games:,} random games.", cli="--games N plays more."),
    "too_many_pairs": Sentence(
        "Pairs of {words:,} words need more than {megabytes:,} MB.",
        cli="Fix a first word with --opener, or use --answers-only.",
    ),
    "unlisted_answer": Sentence(
        "{word} is not an answer of {model}, so the solver had to widen to every accepted word."
    ),
    "which_games": Sentence(
        "Give either the targets or a number of random games, or one game.",
        cli="Use --targets or --games, or else --hidden or --daily.",
    ),
    "worst_one_word": Sentence("The worst are ranked one word at a time.", cli="Fix the others with --opener."),
    # Many boards, Absurdle and Squardle
    "blacklisted": Sentence("{word} is on the blacklist, so it is never drawn."),
    "cannot_win": Sentence("With {boards} boards unsolved and only {left} more to guess, the game cannot be won."),
    "coverage.sampled": Sentence("It samples the likeliest words, which cover {share} of games."),
    "estimates": Sentence(
        "Too many words are left for an exact search, so the advice looks ahead over sampled games, and its "
        "figures are estimates."
    ),
    "estimates.squardle": Sentence(
        "Too many boards are left to search within the budget, so the expected guesses are estimates."
    ),
    "estimates.unopened": Sentence(
        "Some boards are not open yet, so the advice looks ahead over sampled games, and its figures are estimates."
    ),
    "last_word": Sentence("The host has one word left."),
    "needs_budget": Sentence(
        "An exact search needs a larger budget, so the advice looks ahead over sampled games, and its figures are "
        "estimates.",
        cli="More time, with --seconds, may settle it.",
    ),
    "needs_budget.no_way": Sentence("No way to {word} was found in the budget."),
    "needs_budget.shortest": Sentence("A win in {turns} is the shortest found, but it is not proven."),
    "old_blacklist": Sentence(
        "This is only the likeliest of the day's draws ({chance:.0%}): the game draws again for a blacklisted "
        "word. Its current blacklist is in the game's own script, as a run of words with GIPSY among them.",
        cli="Give it once with --blacklist FILE.",
    ),
    "other_host": Sentence(
        "With the answers of {model}, the host would give row {row} other colours. If yours are right, your game "
        "has another list, and may not follow this line.",
        cli="That list would give {colours}",
    ),
    "out_of_reach": Sentence("Finishing in {turns} is out of reach, so the advice is for the fewest guesses."),
    "price_of_haste": Sentence(
        "The chance of finishing in {turns} is {about}{chance}. Going for it costs {about}{extra:.3f} expected "
        "guesses more than playing for the fewest."
    ),
    "sampled_boards": Sentence("The number of boards and the words' chances are estimated from an unbiased sample."),
    "shipped_games": Sentence("As a first word, {words} had {games:,} games."),
    "shortest_win": Sentence("Proven: no win in {fewer} exists{start}, so {turns} is the shortest."),
    "squardle_answers": Sentence(
        "Squardle takes at most {most:,} answers, and {model} has {answers:,}.",
        cli="The real game's are those of --model original.",
    ),
    "weights_unused": Sentence("Squardle draws its words by how they cross, so the weights of {model} are not used."),
    "which_draw": Sentence(
        "The date alone does not settle that day's Quordle. One row's colours will.",
        cli="Write one as in roast:.y...,...y.,y.y..,..... or give the game's list with --blacklist FILE.",
    ),
    # Past answers and word lists
    "daily_and_answers": Sentence(
        "Give either the answers or the daily puzzle.", cli="Use --hidden or --daily, not both."
    ),
    "gaps": Sentence("The history has gaps: it lacks {lacks}, the latest {last}.", cli=SYNC, page=GET_HISTORY),
    "history_clash": Sentence(
        "{file} has {word} for {day}, where {stored} is stored{more}. Nothing was imported.",
        cli="--replace lets the file win.",
    ),
    "list_exists": Sentence("Another list is already kept as {name}.", cli="Give another --name, or --replace."),
    "mixed_lengths": Sentence(
        "{file} has words of different lengths ({found}), such as {word} at {place}.",
        cli="Choose one with --letters N, as in --letters {usual}.",
    ),
    "model_and_lists": Sentence(
        "Give either a model or your own lists.", cli="Use --model, or --guesses and --answers."
    ),
    "needs_list": Sentence(
        "Words of {letters} letters need a list.",
        cli="Use --model english-4, english-6 or english-7, or give your own with --guesses FILE.",
    ),
    "no_history": Sentence(
        "No history: the advice cannot discount the {days:,} past answers.", cli=SYNC, page=GET_HISTORY
    ),
    "no_history.lab": Sentence("Real days need dated past answers."),
    "no_such_list": Sentence(
        "No list is kept as {name}. Kept: {kept}.", cli="Keep one with `fivefold words keep FILE`."
    ),
    "offline": Sentence(
        "FIVEFOLD_OFFLINE forbids the network.", cli="Unset it, or use `fivefold history import FILE`."
    ),
    "own_words": Sentence("Your own words apply to {model} too: {words:,} added, banned or multiplied."),
    "saved_games": Sentence(
        "{file} holds saved games, not the NYT's past answers.", cli="Add them with `fivefold games import`."
    ),
    "stale_history": Sentence("The history is stale: it ends on {last} and lacks {lacks}.", cli=SYNC, page=GET_HISTORY),
    "strange_answers": Sentence(
        "Stored, but not among the accepted words, so perhaps mistyped: {listed}.",
        cli="If so, run `fivefold history remove {word}`, and sync or import that day again.",
    ),
    "too_many_used": Sentence(
        "{file} has {words:,} words, but there were only {days:,} puzzles before {day}. Is it a list of possible "
        "answers?",
        cli="Those go to --answers.",
    ),
    "undated_history": Sentence(
        "The history has no dates, so it is not known when each word was used.", cli=SYNC, page=GET_HISTORY
    ),
    "undated_words": Sentence(
        "Words without dates count as used in advice for {day} and later.", cli="--as-of sets that day."
    ),
    # Chats and the league
    "damaged_league": Sentence("The kept results are damaged. Clear them, and give the chat again."),
    "many_players": Sentence("Head-to-head records are for the best {count}."),
    "more_notes": Sentence("Left out: {count:,} more."),
    "newer_league": Sentence("The results were kept by a newer fivefold. Update this one."),
    "no_chat": Sentence("There is no chat to read. Give an export, or paste one."),
    "no_names": Sentence("The text has results but no names. Copy several messages at once, or export the chat."),
    "no_results": Sentence("The chat holds no Wordle result.{why}"),
    "unreadable_part": Sentence("A part of the zip was skipped. {reason}"),
    "unscored_games": Sentence("Left out: {grids} of games with no score to rank, such as Connections."),
    # Pictures
    "no_picture": Sentence("There is no picture to read."),
    "picture_boards": Sentence("Some boards seem to be out of view. Add a picture that shows them."),
    "picture_clash": Sentence("No accepted word would give all these colours."),
    "picture_colours": Sentence("Some colours are hidden or hard to tell apart."),
    "picture_cut": Sentence("Some played rows may be out of view."),
    "picture_damaged": Sentence("{name} is damaged or cut short."),
    "picture_heic": Sentence(
        "{name} is a HEIC photo, which cannot be read. Take a screenshot instead, or export the photo as JPEG or PNG."
    ),
    "picture_letters": Sentence("Some letters are hidden or hard to read."),
    "picture_malformed": Sentence("A picture needs three or four bytes for each pixel, in base64."),
    "picture_no_board": Sentence("There is no board in the picture. Take a screenshot with whole rows of tiles."),
    "picture_no_letters": Sentence("The picture's squares have no letters to read. Take one of the board itself."),
    "picture_no_whole_board": Sentence("No board in the picture shows all its rows. Scroll to one."),
    "picture_too_large": Sentence("The picture has over {most} million pixels. Crop it."),
    "picture_typed": Sentence("It is not clear whether the last row has been entered."),
    "picture_unknown": Sentence("{name} is not a PNG, JPEG, WebP, AVIF, GIF, BMP or TIFF picture."),
    "picture_unlisted": Sentence("A row does not read as an accepted word."),
    "pictures_differ": Sentence("The pictures do not show the same guesses."),
    "pictures_differ.rows": Sentence("The pictures do not show the same number of guesses."),
    # Proofs
    "least_worst": Sentence("These always win by guess {turn}, and no strategy always wins sooner."),
    "listed_guesses": Sentence(
        "The proof is for the {words:,} guesses of {model}, which can all be answers. The real game takes further "
        "guesses, which were not searched."
    ),
    "needs_memory": Sentence("This proof needs at least {megabytes:,} MB.", cli="Allow that with --memory."),
    "no_tree_yet": Sentence(
        "Time ran out before any tree was found. None totals less than {lower_bound:,}. The work so far is saved.",
        cli=GO_ON,
    ),
    "timed_proof": Sentence(
        "A proof with a time limit finds one tree, by the objective mean.",
        cli="Leave out --seconds, or else --top and --objective. --max-guesses sets a worst case.",
    ),
    "unfinished_proof": Sentence(
        "There is no certificate until the proof is finished.",
        cli="Run the same command again, or leave out --seconds.",
    ),
    "unproven_tree": Sentence("Time ran out before this tree was proven best. The work so far is saved.", cli=GO_ON),
    # The server and the site
    "malformed": Sentence("{field} {why}."),
    "needs_computer": Sentence("A browser cannot do this. Install fivefold on a computer."),
    "needs_token": Sentence(
        "This needs the server's token. Open the whole address that it printed, which ends in ?token=."
    ),
    "time_limit": Sentence("The work reached the limit of {seconds:g} seconds for a request that is not streamed."),
    "too_large_here": Sentence("{what} is too much for a browser. Install fivefold on a computer, and run: {command}"),
    "unexpected": Sentence("fivefold met an unexpected error. The terminal that runs it has the details."),
    "unexpected.browser": Sentence("fivefold met an unexpected error. The browser's console has the details."),
    "unreachable": Sentence("This needs a download, the first time. Check the connection, and try again."),
    # Reviews, practice and saved games
    "already_saved": Sentence("This game was already saved for {day}, and is kept once, under that day."),
    "answer_outside_list": Sentence("{word} is not an answer of {model}, so its coming up counts as luck."),
    "answer_unknown": Sentence(
        "Without the answer, the solver's own game cannot be shown.",
        cli="Give it with --answer.",
        page="Give it in the answer field.",
    ),
    "bad_preference": Sentence("The {name} must be {allowed}, not {value}."),
    "could_spoil": Sentence("This link shows the answer of {title}.", cli="--yes opens it."),
    "damaged_link": Sentence("This link is damaged or cut short. Ask for it again, and copy all of it."),
    "earlier_day": Sentence(
        "{word} was the answer on {day}, so this is reviewed as that day's game.",
        cli="If it is today's, add --date today.",
    ),
    "future_share": Sentence("{title} has the number of a puzzle that has not come yet, so its number is ignored."),
    "illegal_guess": Sentence(
        "Row {row}: {word} is not legal in {mode} mode, since {reason}. Check the word, or review the game in "
        "normal mode."
    ),
    "illegal_try": Sentence("{word} is not legal in {mode} mode, since {reason}."),
    "link_length": Sentence("A link holds a word of four to seven letters, and {word} has {length}."),
    "maybe_repeat": Sentence(
        "{word} was the answer on {day}. That is over a year ago, so this is reviewed as today's game.",
        cli="For that day, add --date {day}.",
    ),
    "needs_answers": Sentence(
        "{title} has no colours, so the review needs {what}.",
        cli="Add --answer, with commas between several.",
        page="Give that in the answer field.",
    ),
    "needs_answers.or_colours": Sentence("The review needs the answers, or else every row's colours."),
    "needs_guesses": Sentence("{title} shows no letters, so the review needs its guesses, {count} in all."),
    "needs_opener": Sentence(
        "A sheet is for one opener, and {count} were given.",
        cli="Give it with --opener, or keep one with `fivefold config set opener WORD`.",
    ),
    "newer_link": Sentence("This link was made by a newer fivefold. Update yours to open it."),
    "no_day": Sentence("This is no day's puzzle, so it has no place in your record.", cli="--date gives it one."),
    "no_game": Sentence(
        "There is no game to review.",
        cli="Give its guesses, as in: fivefold review crane moist ghost",
        page="Type your guesses, or paste a share.",
    ),
    "no_past_days": Sentence(
        "No past answers are stored, so there is no past day to play.", cli=SYNC, page=GET_HISTORY
    ),
    "no_such_game": Sentence("No saved game has the id {id}.", cli="`fivefold games list` shows them."),
    "no_such_preference": Sentence("There is no preference {name}. There are opener, mode, hint and past_answers."),
    "not_over": Sentence("The game is not over, so it was not saved."),
    "not_usual_mode": Sentence(
        "These guesses do not keep to your usual {mode} mode, so they are reviewed in normal mode."
    ),
    "nothing_to_restore": Sentence("{file} holds no games and no settings."),
    "one_game_only": Sentence("A date or an answer is for one game, and not for many."),
    "other_answer": Sentence(
        "The answer on {day} was {answer}, not {word}.", cli="Check the date, or set it with --date."
    ),
    "other_answer.colours": Sentence("These colours do not fit the answer of {day}."),
    "other_answer.used": Sentence("The answer on {day} was {answer}, not {word}. {word} was the answer on {used}."),
    "other_day": Sentence("{title} is the puzzle of {own}, but the date given, {day}, is used."),
    "sheet_game": Sentence("A sheet is for a game of at least two guesses."),
    "unjudged_games": Sentence(
        "Only the record counts {games}, whose word lists are not here to review the moves with."
    ),
}

REASONS = {
    # For a good guess.
    "only_word": Reason("It was the only plausible word left.", "It is as good as any guess here."),
    "sure_board": Reason("It was sure to solve a board.", "It is as good as any guess here."),
    "likeliest": Reason("No word was likelier: it had {chance} of being the answer.", "It is a good try for the win."),
    "fair_try": Reason("It was a fair try for the win, with {chance}.", "It is a good try for the win."),
    "try_and_split": Reason(
        "It could win, and a miss would still have told {one} from {other}.",
        "It could win, and a miss would still tell likely words apart.",
    ),
    "avoids_trap": Reason(
        "{count} words fitted {pattern}, such as {words}: a trap. It tested {letters} together, "
        "which beats trying them one at a time.",
        "It tests several letters of a trap together, which beats trying words one at a time.",
    ),
    "in_trap": Reason(
        "{count} words fitted {pattern}, such as {words}: a trap, and by now there was no quicker way through it.",
        "This is a trap, and there is no quicker way through it.",
    ),
    "probe": Reason(
        "It could not win, but it tested {letters}, and so told apart words such as {one} and {other}.",
        "It cannot win, but it tells the likely words apart well.",
    ),
    "best": Reason(
        "It tested {letters}, which cuts {count} words down to about {left}.",
        "It narrows the words down about as well as any guess.",
    ),
    "sound": Reason("No familiar word was clearly better."),
    "remembered": Reason(
        "It was a good guess, given which words had already been answers.",
        "It is a good guess, given which words have already been answers.",
    ),
    "close_call": Reason(
        "It was a good guess: only the editor's finer tastes spoke for another word.",
        "It is a good guess: only the editor's finer tastes speak for another word.",
    ),
    "beyond": Reason("No familiar word fitted any more, so no guess is held against you."),
    # For any other.
    "usual_opener": Reason("It is your usual opener."),
    "trap": Reason(
        "{count} words fitted {pattern}, such as {words}: a trap. You tried them one at a time; "
        "{best} would have tested {letters} together.",
        "Beware a trap: it tries one of several words that look alike. Test their differing letters together.",
    ),
    "trap_ahead": Reason(
        "It risked a trap: {count} words that fit {pattern}, such as {words}, would all have given it the same "
        "colours. {best} would have tested {letters} first.",
        "It risks a trap: several words that look alike would all give it the same colours.",
    ),
    "used_before": Reason(
        "{word} was already the answer on {day}, so it was unlikely to come again.",
        "It has been the answer before, so it is unlikely to come again.",
    ),
    "inflected": Reason(
        "It fitted, but the answer is hardly ever a {form}. {likeliest} had {chance}.",
        "It fits, but the answer is hardly ever a plural or a past tense.",
    ),
    "unlikely": Reason(
        "It fitted, but the answer is seldom so unusual a word. {likeliest} had {chance}.",
        "It fits, but the answer is seldom so unusual a word.",
    ),
    "ignored_clue": Reason(
        "It went against what you knew: {clues}. {best} {instead}.", "It goes against a clue that you already have."
    ),
    "no_win": Reason(
        "It could not be the answer, and it was time to go for it: {best} had {chance}.",
        "It cannot be the answer, and it is time to go for it.",
    ),
    "vowels": Reason(
        "It spent {count} tiles on vowels, which say little about the rest of a word. {best} tests {letters}.",
        "It spends too many tiles on vowels.",
    ),
    "double_letter": Reason(
        "It spent two tiles on {letter} while {count} words were left. {best} would have tested {letters} too.",
        "It spends two tiles on one letter, while many words are left.",
    ),
    "rare_letter": Reason(
        "Its {letter} had {chance} of being in the answer. {best} would have tested {common}, "
        "which had {common_chance}, as in {example}.",
        "It spends a tile on a letter that few of the words left have.",
    ),
    "less_common": Reason(
        "{best} is the commoner word, and had {best_chance} of being the answer, against {chance}.",
        "A commoner word fits too, and is likelier.",
    ),
    "less_likely": Reason(
        "{best} is more the kind of word that gets chosen: it had {best_chance}, against {chance}.",
        "Another word is likelier.",
    ),
    "confuses": Reason(
        "{words} would {all} have given it the same colours. {best} tells them apart.",
        "It cannot tell some of the likely words apart.",
    ),
    "leaves_more": Reason(
        "It leaves {left} words on average, where {best} leaves {fewer}. "
        "{count} words, such as {words}, would all have given it the same colours.",
        "Another word would leave fewer words, on average.",
    ),
    "slower": Reason("A sensible guess, though {best} tends to finish sooner.", "Another word tends to finish sooner."),
}
