// The names that .NET accepts in `\p{name}`: general categories, then blocks. Case matters.
#include "regex/scanner.h"

static const char names[] =
    "C Cc Cf Cn Co Cs L Ll Lm Lo Lt Lu M Mc Me Mn N Nd Nl No P Pc Pd Pe Pf Pi Po Ps S Sc Sk Sm So Z Zl Zp Zs "
    "IsAlphabeticPresentationForms IsArabic IsArabicPresentationForms-A IsArabicPresentationForms-B IsArmenian "
    "IsArrows IsBasicLatin IsBengali IsBlockElements IsBopomofo IsBopomofoExtended IsBoxDrawing IsBraillePatterns "
    "IsBuhid IsCJKCompatibility IsCJKCompatibilityForms IsCJKCompatibilityIdeographs IsCJKRadicalsSupplement "
    "IsCJKSymbolsandPunctuation IsCJKUnifiedIdeographs IsCJKUnifiedIdeographsExtensionA IsCherokee "
    "IsCombiningDiacriticalMarks IsCombiningDiacriticalMarksforSymbols IsCombiningHalfMarks "
    "IsCombiningMarksforSymbols IsControlPictures IsCurrencySymbols IsCyrillic IsCyrillicSupplement IsDevanagari "
    "IsDingbats IsEnclosedAlphanumerics IsEnclosedCJKLettersandMonths IsEthiopic IsGeneralPunctuation "
    "IsGeometricShapes IsGeorgian IsGreek IsGreekExtended IsGreekandCoptic IsGujarati IsGurmukhi "
    "IsHalfwidthandFullwidthForms IsHangulCompatibilityJamo IsHangulJamo IsHangulSyllables IsHanunoo IsHebrew "
    "IsHighPrivateUseSurrogates IsHighSurrogates IsHiragana IsIPAExtensions IsIdeographicDescriptionCharacters "
    "IsKanbun IsKangxiRadicals IsKannada IsKatakana IsKatakanaPhoneticExtensions IsKhmer IsKhmerSymbols IsLao "
    "IsLatin-1Supplement IsLatinExtended-A IsLatinExtended-B IsLatinExtendedAdditional IsLetterlikeSymbols IsLimbu "
    "IsLowSurrogates IsMalayalam IsMathematicalOperators IsMiscellaneousMathematicalSymbols-A "
    "IsMiscellaneousMathematicalSymbols-B IsMiscellaneousSymbols IsMiscellaneousSymbolsandArrows "
    "IsMiscellaneousTechnical IsMongolian IsMyanmar IsNumberForms IsOgham IsOpticalCharacterRecognition IsOriya "
    "IsPhoneticExtensions IsPrivateUse IsPrivateUseArea IsRunic IsSinhala IsSmallFormVariants "
    "IsSpacingModifierLetters IsSpecials IsSuperscriptsandSubscripts IsSupplementalArrows-A IsSupplementalArrows-B "
    "IsSupplementalMathematicalOperators IsSyriac IsTagalog IsTagbanwa IsTaiLe IsTamil IsTelugu IsThaana IsThai "
    "IsTibetan IsUnifiedCanadianAboriginalSyllabics IsVariationSelectors IsYiRadicals IsYiSyllables "
    "IsYijingHexagramSymbols _xmlC _xmlD _xmlI _xmlW ";

gboolean regex_is_property(const char *name, int length) {
    for (const char *known = names; *known; known = strchr(known, ' ') + 1)
        if (strncmp(known, name, length) == 0 && known[length] == ' ')
            return TRUE;
    return FALSE;
}
