//! The names of all that a model's weights multiply.
//!
//! A model stores these names beside its weights, so features can be added, moved and dropped. A name must keep its
//! meaning, and stay for as long as models that use it are to open. `check` computes the values.

/// Declares a struct of numbers that knows its fields' names.
macro_rules! named {
    ($(#[$about:meta])* $name:ident { $($(#[$note:meta])* $field:ident),* $(,)? }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default)]
        pub(crate) struct $name { $($(#[$note])* pub $field: f32),* }

        impl $name {
            pub const NAMES: &[&str] = &[$(stringify!($field)),*];
            pub const COUNT: usize = Self::NAMES.len();

            /// In the order of [`Self::NAMES`].
            #[inline]
            pub fn values(&self) -> [f32; Self::COUNT] {
                [$(self.$field),*]
            }
        }
    };
}

named! {
    /// The terms of a candidate's score.
    Terms {
        // Context.
        prior, bigrams, trigrams, window, context_in_code, prior_in_code, lacks_capital, has_capital, two_words,
        not_standard, bigrams_seen, mends_article,
        // The error model.
        slip, distance, first_letter_differs, sounds_alike, distance_per_letter,
        // The workspace.
        used_more, used_less, workspace_bigrams, jargon, mends_identifier,
    }
}

impl Terms {
    /// Where the terms of the context, of the error model and of the workspace stand among all.
    pub const GROUPS: [std::ops::Range<usize>; 3] = [0..12, 12..17, 17..Self::COUNT];

    #[inline]
    pub fn score(&self, weights: &[f32; Self::COUNT]) -> f32 {
        self.values().iter().zip(weights).map(|(term, weight)| term * weight).sum()
    }
}

named! {
    /// The features that need no search for candidates, and so are all that the screen sees.
    Early {
        // The word and its place.
        in_comment, in_string, in_code, quoted, title_case, capitalised, upper_case, log_letters, under_three_letters,
        under_four_letters, space_before, space_after, hyphens_beside, joints_beside, edges_beside, opaque_beside,
        possessive, not_ascii, has_apostrophe, hyphen_before, mentioned, identifier_declared,
        letter_surprise, surprise_per_letter, worst_surprise,
        // Who else knows it.
        attestation, obscure, oov, listed_as_name, listed_as_term, listed_as_foreign,
        // Its other uses in the workspace.
        prose_uses, string_uses, code_uses, declarations, files, unused, capitalised_share, same_left, same_right,
        // The workspace, the file and the sentence.
        workspace_size, workspace_oov_share, workspace_generality,
        file_size, file_oov_share, file_generality, file_code_share, file_name_share,
        sentence_words, sentence_oov_share, sentence_common_share, sentence_capital_share,
        capitals_beside, names_beside, oov_beside, left_frequency, right_frequency, passage_native,
    }
}

named! {
    /// The features of the spelling's make-up, of how it fits its place, and of its best candidate.
    Late {
        // The spelling.
        compound, prefix, suffix, suffix_on_jargon, one_letter_more, derived, starts_a_word, own_forms, standard,
        is_jargon, spread, rarer_half, shorter_half, wrong_article,
        // How it fits.
        typed_prior, typed_left, typed_right, typed_bigrams_seen, typed_trigrams, typed_trigrams_seen, typed_window,
        typed_usage, typed_workspace_bigrams, typed_uses, typed_pair_uses,
        // How the best candidate fits.
        best_prior, best_left, best_right, best_bigrams_seen, best_trigrams, best_trigrams_seen, best_window,
        best_usage, best_workspace_bigrams, best_uses, best_pair_uses,
        // The best candidate.
        has_candidate, total_score, best_probability, best_slip, best_distance, best_sounds_alike, best_two_words,
        best_oov, best_standard, best_lower_case, best_is_name, best_mends_identifier, best_irregular, best_spread,
        // How the two differ.
        truncated, start_differs, first_letter_changed, end_differs, plural_differs, apostrophe_differs, letters_added,
        surprise_gain, inflects, inflects_and_used, same_root, may_be_two_words,
        other_form, typed_s, typed_past, typed_ing, best_s, best_past, best_ing,
        // The odds of the candidate.
        ngram_odds, least_side_gain, window_odds, window_gain, deletion_gain, slip_by_uses,
        // The word across the workspace.
        left_neighbours, right_neighbours, neighbours_fit, neighbours_misfit,
    }
}

named! {
    /// What calibration knows of one fix for a real word. No model file weighs these.
    OfFix { ranker, sentence_gain, sentence_odds, typed_sentence, stray, stray_gain }
}

/// How many features a classifier sees: the early ones, then the late.
pub(crate) const FEATURES: usize = Early::COUNT + Late::COUNT;

/// Format 1 stored no names. Its weights were for these, in this order.
pub(super) const FORMAT_1: &str = "\
    prior bigrams trigrams window context_in_code prior_in_code lacks_capital has_capital two_words not_standard \
    bigrams_seen slip distance first_letter_differs sounds_alike distance_per_letter used_more used_less \
    workspace_bigrams jargon mends_identifier\n\
    in_comment in_string in_code quoted title_case capitalised upper_case log_letters under_three_letters \
    under_four_letters space_before space_after hyphens_beside joints_beside edges_beside opaque_beside possessive \
    not_ascii has_apostrophe attestation obscure oov prose_uses string_uses code_uses declarations files unused \
    capitalised_share same_left same_right workspace_size workspace_oov_share workspace_generality file_size \
    file_oov_share file_generality file_code_share sentence_words sentence_oov_share sentence_common_share \
    sentence_capital_share capitals_beside oov_beside letter_surprise surprise_per_letter worst_surprise \
    hyphen_before mentioned identifier_declared\n\
    compound prefix suffix suffix_on_jargon one_letter_more standard is_jargon spread rarer_half shorter_half \
    typed_prior typed_left typed_right typed_bigrams_seen typed_trigrams typed_trigrams_seen typed_window typed_usage \
    typed_workspace_bigrams typed_uses typed_pair_uses best_prior best_left best_right best_bigrams_seen \
    best_trigrams best_trigrams_seen best_window best_usage best_workspace_bigrams best_uses best_pair_uses \
    has_candidate total_score best_probability best_slip best_distance best_sounds_alike best_two_words best_oov \
    best_standard best_lower_case best_mends_identifier truncated start_differs end_differs plural_differs \
    apostrophe_differs letters_added surprise_gain ngram_odds least_side_gain window_odds inflects inflects_and_used \
    slip_by_uses";
