import type { BoostingOptions } from '../boosting.ts';

const STYLE_CHANGES = '-sizeIncrease -sizeDecrease -startsBold -endsBold -fontChange';
const LABEL_GEOMETRY = `-gap -obstacleCount +sideRatio +isMutuallyNearest +otherInputGap -leftOffset -alignmentOffset
  +isInSameCell -hasRuleBetween +oppositeTextGap +farSideInputGap -pointsAway +rowPreference -centreOffsetY -gapLeft
  -gapRight -gapAbove -gapBelow isInside topOffset`;
const PAGE_TEXT = `+typedInputRatio +emptyBoxRatio +promptRatio +commonLabelRatio -numberRatio -proseRatio -captionCount
  +horizontalRuleRatio +shortRuleRatio +fillRatio -shapeRatio`;

/** The size and the features of each tree model of the form reader, by the name of its weights file. */
export const TREE_OPTIONS: Record<string, BoostingOptions> = {
  value: {
    treeCount: 100,
    depth: 4,
    features: `* -typefaceRatio +typefaceInOneStyle -styleLabelRatio -styleSentenceRatio -isPrompt -isCommonLabel
      -isFormatHint -hasBracket +isAloneInCell +afterColon -sameStyleCount +otherTypefaceCount -wordCount +hasDigit`,
  },
  'word-split': {
    treeCount: 100,
    depth: 4,
    features: `* +gap +isPhraseStart +afterColon +afterQuestion -afterUnfinished -startsLowerCase -startsBracket
      -alignedInputOffset +alignedWordCount -checkboxGap -isSameRegion +isYesOrNo +isCommonLabel +fontChange +endsBold
      +startsBold +gapDifference -scriptChange`,
  },
  'line-merge': {
    treeCount: 150,
    depth: 5,
    features: `* ${STYLE_CHANGES} -leading +gapToPrevious +gapToNext -leftOffset -overflow -freeWidth +afterUnfinished
      +startsLowerCase -startsUpperCase -startsBullet -afterSentence -afterQuestion -allBoldChange -capitalsChange
      +scriptChange -isUpperUnderlined +hasOpenBracket -isLowerNumbered -isLowerInstruction -minorCount +isSameRegion
      -hasRuleBetween -hasTwoInputs -lowerFollowsCheckbox -endsAtInput +isLowerBracketed +isTranslation +isAloneInCell`,
  },
  'input-label': {
    treeCount: 200,
    depth: 5,
    features: `${LABEL_GEOMETRY} -isMatrixCell +overlapRatio overhang +isOnSameBackground +isWidget isBox -isUnderline
      -isPrintedAmongWidgets inputWidth inputHeight +inputBrightness +inputTextLeft +inputTextAbove +inputTextBelow
      inputFollowsColon previousInputGap nextInputGap upperInputGap lowerInputGap -emphasis -size -wordCount -lineCount
      +styleRatio +isNumbered +endsInColon +isQuestion -endsSentence -isBracketed -isFootnote -hasLongNumber
      +isCommonLabel -isInstruction -isYesOrNo +checkboxLeft +checkboxRight +checkboxBelow pagePosition +letterCount`,
  },
  'checkbox-label': {
    treeCount: 100,
    depth: 4,
    features: `${LABEL_GEOMETRY} +isWidget -isPrintedAmongWidgets +isYesOrNo -isPrompt -emphasis isMinor +letterCount
      wordCount -isInstruction previousInputGap nextInputGap upperInputGap`,
  },
  'option-sibling': {
    treeCount: 100,
    depth: 4,
    features: `* -gap -gapX -gapY -misalignment -textCountBetween -freeTextCountBetween -hasPromptBetween
      -hasOwnTextBefore -isSameText +isSameStyle +isCounterpart -isYes -previousIsPrompt +isSameRegion -hasRuleBetween
      +isSameWidget -inputCountBetween`,
  },
  question: {
    treeCount: 120,
    depth: 4,
    features: `-rank -gapX -gapY -distanceY +isBeside +isNearest -outdent -promptCountBetween -inputCountBetween
      -countBetween -checkboxCountBetween +isInSameCell +isSameRegion -inputLogOdds -isOptionText +optionCount
      -skipsTextBeside +isRow -minOptionWordCount -meanOptionWordCount +yesOrNoRatio -sentenceRatio +lowerCaseRatio
      -isOptionNumbered +lacksText +isPrompt +isQuestion +endsInColon +isNumbered -isBracketed -endsSentence -size
      -emphasis +isCommonLabel -startsLowerCase -hasLongNumber -isInstruction +isCheckInstruction +overlap -passesCheckbox -followsPrompt -isTitle`,
  },
  explanation: {
    treeCount: 80,
    depth: 4,
    features: `* -rank +afterSentence +afterQuestion -afterUnfinished -startsLowerCase +sizeDecrease +endsBold
      -scriptChange +isLineStart -isCondition +labelLength -hasOpenBracket +restEndsSentence -isRestPrompt
      +isRestInstruction +isRestNote +restWordCount`,
  },
  'role-label': {
    treeCount: 200,
    depth: 5,
    features: `+inputLogOdds +maxInputLogOdds +inputMargin +isLinkedToWidget -lacksWidget +checkboxLogOdds
      +questionLogOdds -optionLogOdds optionCount +isLinked +styleLinkedRatio +labelStyleRatio +numberingLinkedRatio
      pageLinkedRatio +linkedCountAbove +linkedCountBelow +isCommonLabel +endsInColon +isQuestion -endsSentence
      -wordCount -lineCount -size -emphasis -isBracketed -isInstruction -isFootnote -isNote -hasLongNumber
      -isDeclaration -isPhotograph +isOfficeUse -isFormName -isMinor -isYesOrNo +isNumbered +repeatDistance +freeWidth
      +freeHeight +hasOwnCell +hasWritingSpace -isHeadingLike -headingPeerCount -isGroupLike +isBesideEmptyCell -introducesLabel -cellElementCount -cellInputCount +cellBrightness
      +styleLabelRatio +styleColonRatio -styleProseRatio -prominenceToBelow -isTitleLike +letterCount -inputLeft
      -inputRight -inputAbove -inputBelow -cellPaddingTop +checkboxLeft +isLeftLinked -startsLowerCase -isMarginHeading -rotated +rowLinkedRatio -isAnswered -pageEdge`,
  },
  'role-section': {
    treeCount: 200,
    depth: 4,
    features: `+emphasis +size +bold +capitals +coloured +underlined -cellBrightness +lessProminentRatio -styleRatio
      -labelStyleRatio -fieldLogOdds -checkboxLogOdds -wordCount -lineCount
      -endsSentence -isQuestion -startsLowerCase -isBracketed -isInstruction -isCheckInstruction -hasLongNumber
      +hasPartNumber +isNumbered -numberingLinkedRatio -isFormName +isOfficeUse +isNote +prominenceToBelow
      +prominenceToRight +spaceDifference +isAloneOnLine +styleAloneRatio +styleSpan +peerCount +peerAloneRatio
      +peerScopeCount +linkedCountInScope +linkedCountBelow +linkedCountAbove -marginOffset +adjacentRuleWidth
      +indentBelow +letterCount -isTitleLike +introducesLabel -endsInColon +textLeft -isMinor -styleProseRatio
      -nextLinkedGap +inputLeft +isOnBand +isHeadingLike +headingPeerCount +headingRatio +isBesideRule +isTaggedHeading +fontRarity +isMarginHeading -isDeclaration +belowWordCount`,
  },
  'role-hint': {
    treeCount: 80,
    depth: 4,
    features: `+isInstruction +isCheckInstruction +isConditional +isFootnote +isNote +isBracketed +endsSentence
      +wordCount +letterCount -isDeclaration -hasLongNumber -size +italic +isPhotograph -isMinor +linkedCountBelow
      +isAboveLinked +isLeftLinked -nextLinkedGap -emphasis -startsLowerCase +styleProseRatio pagePosition`,
  },
  amount: {
    treeCount: 60,
    depth: 3,
    features: `+isQuantity +isGroupQuantity -isIdentifier -isCommonLabel -isDate +hasDecimalPlaces +hasCounter
      +hasNumberAction +repeatsNumber +isNumbered -width -height +pagePosition +labelGap +columnLength +columnUnitCount
      +isRightAligned`,
  },
  'page-prefilter': { treeCount: 60, depth: 4, features: PAGE_TEXT },
  page: {
    treeCount: 80,
    depth: 4,
    features: `${PAGE_TEXT} +fieldCount +leaderCount +emptyInputCount -implicitRatio +choiceCount +labelRatio -otherRatio
      +writingSpaceCount valueCount +colonRatio +commonLabelCount +confidentCount -wideShapeCount`,
  },
  'form-grid': {
    treeCount: 60,
    depth: 4,
    features: `* -filledRatio -amountRatio +promptRatio +widgetRatio +checkboxRatio +emptyInputRatio +labelRatio
      -dataRatio -dataCount +pageFieldCount +valueRatio +sectionRatio +combRatio +writingSpaceRatio`,
  },
  'hint-owner': {
    treeCount: 60,
    depth: 3,
    features: `* -rank -gapX -gapY -labelGapY +isBelowLabel +isAfterLabel +spaceDifference +isSameCell -sizeRatio
      +isBracketed -isLeadIn`,
  },
};
